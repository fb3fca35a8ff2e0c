import { describe, expect, it } from 'vitest';
import { PRESETS } from '@/contract/specifications';
import type { Conformity } from '../grading/specification';
import { times } from '../numbers';
import { seededRandom } from '../random';
import { lotConformity } from './lot-conformity';
import { isPlausible, shareInterval } from './share-interval';

const spec = { ...PRESETS[0], sampleSize: 20 };
const group = (findings: Conformity['findings'], count: number) => ({ findings, sizeClass: null, count });
const lotOf = (ok: number, off: number, unmeasured = 0, changes = {}) =>
  lotConformity([group({ size: 'ok' }, ok), group({ size: 'off' }, off), group({ size: 'unmeasured' }, unmeasured)], {
    ...spec,
    ...changes,
  });

it.each([
  [39, 0, 0, 'undecided', 'undecided'],
  [40, 0, 0, 'within', 'pass'],
  [18, 2, 0, 'undecided', 'undecided'],
  [10, 10, 0, 'over', 'fail'],
  [500, 0, 55, 'within', 'pass'],
  [500, 0, 56, 'unmeasurable', 'undecided'],
  [10, 10, 50, 'over', 'fail'],
  [0, 0, 9, 'unmeasurable', 'undecided'],
])('%i good, %i off and %i unmeasured is %s', (ok, off, unmeasured, state, verdict) => {
  expect(lotOf(ok, off, unmeasured)).toMatchObject({ verdict, aspects: [{ state }] });
});

it('says how many more fruit like these would decide', () => {
  expect([lotOf(10, 0).more, lotOf(60, 0, 0, { sampleSize: 100 }).more, lotOf(90, 10).more]).toEqual([30, 40, null]);
  const total = 20 + (lotOf(19, 1).more ?? 0);
  const ahead = (count: number) => lotOf(0.95 * count, 0.05 * count).verdict;
  expect([ahead(total - 1), ahead(total)]).toEqual(['undecided', 'pass']);
});

it('meets a tolerance of zero with a whole sample, and fails it on one fruit', () => {
  const none = { tolerances: { ...spec.tolerances, size: 0 } };
  const verdicts = [lotOf(19, 0, 0, none), lotOf(20, 0, 0, none), lotOf(200, 1, 0, none)].map(({ verdict }) => verdict);
  expect(verdicts).toEqual(['undecided', 'pass', 'fail']);
});

it('counts marked defects against all the fruit', () => {
  const { aspects } = lotConformity([group({ size: 'ok' }, 97), group({ size: 'ok', defect: 'off' }, 3)], spec);
  expect(aspects[1]).toMatchObject({ aspect: 'defect', off: 3, measured: 100 });
});

describe('looked at after each of 1,000 fruit', () => {
  const LOTS = 1000;

  /** The side on which the true share first falls outside, if it ever does. */
  function firstError(share: number, random: () => number, isInside = isPlausible): 'pass' | 'fail' | undefined {
    for (let [count, off] = [1, 0]; count <= 1000; count++) {
      off += Number(random() < share);
      if (!isInside(share, off, count)) return off < share * count ? 'pass' : 'fail';
    }
  }

  it.each([0.01, 0.05, 0.1, 0.3])(
    'a lot at a tolerance of %f is wrongly decided for under one lot in twenty',
    (share) => {
      const random = seededRandom(7);
      expect(times(LOTS, () => firstError(share, random)).filter(Boolean).length / LOTS).toBeLessThan(0.05);
    },
  );

  it('where Wilson’s interval would be wrong for a third of lots', () => {
    const wilson = (share: number, off: number, count: number) =>
      Math.abs(off - share * count) <= 1.96 * Math.sqrt(count * share * (1 - share));
    const random = seededRandom(7);
    expect(times(LOTS, () => firstError(0.1, random, wilson)).filter(Boolean).length / LOTS).toBeGreaterThan(0.33);
  });
});

it('gives limits at which a share stops being plausible', () => {
  const [low, high] = shareInterval(5, 100);
  expect([low - 1e-6, low + 1e-6, high - 1e-6, high + 1e-6].map((share) => isPlausible(share, 5, 100))).toEqual([
    false,
    true,
    true,
    false,
  ]);
  expect(shareInterval(0, 0)).toEqual([0, 1]);
});
