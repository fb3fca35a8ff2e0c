import {
  ASPECTS,
  type Aspect,
  type Conformity,
  type Specification,
  type Verdict,
  verdictOf,
} from '../grading/specification';
import { sum } from '../numbers';

export interface AspectResult {
  aspect: Aspect;
  measured: number;
  off: number;
  tolerance: number;
  /** Undecided until the sample is complete. */
  state: 'within' | 'over' | 'undecided';
}

export interface LotConformity {
  verdicts: Record<Verdict, number>;
  aspects: AspectResult[];
  sizeClasses: { name: string | null; count: number }[];
}

/** Compares the sample's own shares with the tolerances, as the standards do. It makes no claim about the rest of the lot. */
export function lotConformity(groups: readonly (Conformity & { count: number })[], spec: Specification): LotConformity {
  const count = (matches: (group: Conformity) => boolean) => sum(groups.filter(matches).map((group) => group.count));
  const aspects = ASPECTS.filter((aspect) => groups.some(({ findings }) => findings[aspect])).map(
    (aspect): AspectResult => {
      const off = count(({ findings }) => findings[aspect] === 'off');
      const [measured, tolerance] = [off + count(({ findings }) => findings[aspect] === 'ok'), spec.tolerances[aspect]];
      const state = measured < spec.sampleSize ? 'undecided' : 100 * off > tolerance * measured ? 'over' : 'within';
      return { aspect, measured, off, tolerance, state };
    },
  );
  const withVerdict = (verdict: Verdict) => count((group) => verdictOf(group) === verdict);
  const names = spec.sizeClasses.length ? [...spec.sizeClasses.map(({ name }) => name), null] : [];
  return {
    verdicts: {
      accepted: withVerdict('accepted'),
      rejected: withVerdict('rejected'),
      'not-measurable': withVerdict('not-measurable'),
    },
    aspects,
    sizeClasses: names.map((name) => ({ name, count: count(({ sizeClass }) => sizeClass === name) })),
  };
}
