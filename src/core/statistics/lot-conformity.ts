import {
  ASPECTS,
  type Aspect,
  type Conformity,
  type Specification,
  type Verdict,
  verdictOf,
} from '../grading/specification';
import { sum } from '../numbers';
import { boundary, isPlausible, shareInterval } from './share-interval';

export const LOT_VERDICTS = ['pass', 'fail', 'undecided'] as const;
export type LotVerdict = (typeof LOT_VERDICTS)[number];

interface Counts {
  aspect: Aspect;
  measured: number;
  off: number;
  unmeasured: number;
}

export interface AspectResult extends Counts {
  /** A percentage. */
  tolerance: number;
  /** Holds the share of the whole lot that is off, from 0 to 1. */
  interval: [low: number, high: number];
  state: 'within' | 'over' | 'undecided' | 'unmeasurable';
  /** About how many more fruit would decide it, if they are like those so far. Null if no practical number would. */
  more: number | null;
}

export interface LotConformity {
  verdict: LotVerdict;
  more: number | null;
  verdicts: Record<Verdict, number>;
  aspects: AspectResult[];
  sizeClasses: { name: string | null; count: number }[];
}

const MOST_MORE = 2000;

/** No interval can show that a share is zero, so a tolerance of zero is met by a whole sample with none off. */
function stateOf(off: number, measured: number, tolerance: number, sampleSize: number): AspectResult['state'] {
  const isDecided = !isPlausible(tolerance, off, measured);
  if (off > tolerance * measured) return isDecided ? 'over' : 'undecided';
  return measured >= sampleSize && (isDecided || !tolerance || tolerance === 1) ? 'within' : 'undecided';
}

function moreNeeded({ off, measured }: Counts, tolerance: number, sampleSize: number): number | null {
  const share = measured && off / measured;
  const isOpen = (count: number) => stateOf(share * count, count, tolerance, sampleSize) === 'undecided';
  const furthest = Math.max(measured, sampleSize) + MOST_MORE;
  return isOpen(furthest) ? null : Math.max(1, Math.ceil(boundary(measured, furthest, isOpen) - measured));
}

function judgeAspect(counts: Counts, { tolerances, sampleSize, mostUnmeasured }: Specification): AspectResult {
  const { aspect, off, measured, unmeasured } = counts;
  const result = { ...counts, tolerance: tolerances[aspect], interval: shareInterval(off, measured) };
  const state = stateOf(off, measured, tolerances[aspect] / 100, sampleSize);
  // The fruit that could not be measured may be just the ones that are off.
  if (state !== 'over' && 100 * unmeasured > mostUnmeasured * (measured + unmeasured)) {
    return { ...result, state: 'unmeasurable', more: null };
  }
  return {
    ...result,
    state,
    more: state === 'undecided' ? moreNeeded(counts, tolerances[aspect] / 100, sampleSize) : 0,
  };
}

/** One aspect fails a lot, and it takes all of them to pass it. */
function verdictOfLot(aspects: AspectResult[]): Pick<LotConformity, 'verdict' | 'more'> {
  if (aspects.some(({ state }) => state === 'over')) return { verdict: 'fail', more: 0 };
  if (!aspects.length) return { verdict: 'undecided', more: null };
  if (aspects.every(({ state }) => state === 'within')) return { verdict: 'pass', more: 0 };
  const needs = (some: AspectResult[]) => some.map(({ more }) => more ?? Infinity);
  const failing = aspects.filter(({ off, measured, tolerance }) => 100 * off > tolerance * measured);
  const more = failing.length ? Math.min(...needs(failing)) : Math.max(...needs(aspects));
  return { verdict: 'undecided', more: Number.isFinite(more) ? more : null };
}

/** Judges the lot that these fruit are a random sample of. */
export function lotConformity(groups: readonly (Conformity & { count: number })[], spec: Specification): LotConformity {
  const count = (matches: (group: Conformity) => boolean) => sum(groups.filter(matches).map((group) => group.count));
  const aspects = ASPECTS.filter((aspect) => groups.some(({ findings }) => findings[aspect])).map((aspect) => {
    const off = count(({ findings }) => findings[aspect] === 'off');
    const unmeasured = count(({ findings }) => findings[aspect] === 'unmeasured');
    return judgeAspect({ aspect, off, unmeasured, measured: count(() => true) - unmeasured }, spec);
  });
  const withVerdict = (verdict: Verdict) => count((group) => verdictOf(group) === verdict);
  const names = spec.sizeClasses.length ? [...spec.sizeClasses.map(({ name }) => name), null] : [];
  return {
    ...verdictOfLot(aspects),
    verdicts: {
      accepted: withVerdict('accepted'),
      rejected: withVerdict('rejected'),
      'not-measurable': withVerdict('not-measurable'),
    },
    aspects,
    sizeClasses: names.map((name) => ({ name, count: count(({ sizeClass }) => sizeClass === name) })),
  };
}
