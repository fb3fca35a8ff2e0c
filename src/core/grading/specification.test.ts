import { describe, expect, it } from 'vitest';
import { PRESETS, specificationSchema } from '@/contract/specifications';
import { describeConformity } from '@/contract/wording';
import type { ColourTraits } from '../colour/skin';
import { sum, times } from '../numbers';
import { lotConformity } from '../statistics/lot-conformity';
import type { Observation } from './fruit';
import { stagesOf } from './grade';
import { conformityOf, type Specification } from './specification';

const [usda] = PRESETS;
const spec: Specification = { ...usda, notes: [3, 4], sampleSize: 20 };
const good = { diameterMm: 66, ripeness: 'ripe', usdaClass: 'red', note: 3 } as const;

describe('a fruit under a specification', () => {
  it.each([
    [{}, 'accepted'],
    [{ diameterMm: 70.3 }, 'accepted'],
    [{ diameterMm: 63.4 }, 'rejected: size'],
    [{ usdaClass: 'pink', note: 5 }, 'rejected: colour, shape'],
    [{ note: undefined }, 'not measurable: shape'],
    [{ diameterMm: undefined, ripeness: null }, 'not measurable: size, colour'],
    [{ diameterMm: 80, note: undefined }, 'rejected: size'],
  ] as const)('%j is %s', (changes, verdict) => {
    expect(describeConformity(conformityOf({ ...good, ...changes }, spec))).toBe(verdict);
  });

  it('is in one size class, though USDA’s overlap, so the classes add up', () => {
    const groups = times(60, (i) => ({ ...conformityOf({ ...good, diameterMm: 50 + i / 2 }, spec), count: 1 }));
    expect(groups[40].sizeClass).toBe('Extra large');
    expect(sum(lotConformity(groups, spec).sizeClasses.map(({ count }) => count))).toBe(60);
  });
});

describe('a variety that ripens yellow', () => {
  const seen = (lightness: number, a: number, b: number) =>
    ({ colour: { value: { lightness, a, b, hue: 92 } as ColourTraits } }) as Observation;
  const yellow: Specification = {
    ...spec,
    ripensTo: 'yellow',
    usdaClasses: [],
    ownColours: { unripe: [55, -16, 34], ripe: [72, -2, 68] },
  };

  it('is staged by its own colours, with no USDA class', () => {
    const stages = [seen(56, -15, 36), seen(63, -9, 52), seen(71, -2, 66)].map((fruit) => stagesOf(fruit, yellow));
    expect(stages).toEqual(['unripe', 'half-ripe', 'ripe'].map((ripeness) => ({ ripeness, usdaClass: null })));
  });

  it('is not called unripe before its colours are learnt', () => {
    expect(stagesOf(seen(71, -2, 66), { ...yellow, ownColours: null }).ripeness).toBeNull();
  });

  it.each([
    [{ ownColours: { unripe: [55, -16, 34], ripe: [56, -15, 36] } }, 'too alike'],
    [{ usdaClasses: ['red'] }, 'only for varieties that ripen red'],
    [{ minDiameterMm: 80 }, 'must be under the largest'],
    [
      {
        sizeClasses: [
          { name: 'L', fromMm: 60 },
          { name: 'S', fromMm: 50 },
        ],
      },
      'must rise',
    ],
  ])('refuses %j', (changes, cause) => {
    expect(specificationSchema.safeParse({ ...yellow, ...changes }).error?.issues[0].message).toContain(cause);
  });
});
