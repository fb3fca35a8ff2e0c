import { greatest, median } from 'd3-array';
import type { TraitId, TraitValues } from '../grading/traits';

/** What tells one type from another, each with the least spread assumed: in a very even lot, noise would stand out. */
const LEAST_SPREADS = {
  shapeIndex: 0.03,
  triangle: 0.05,
  proximalBlockiness: 0.025,
  distalBlockiness: 0.025,
  blossomScore: 0.45,
  diameterMm: 1.5,
} satisfies Partial<Record<TraitId, number>>;

export const TYPE_TRAITS = Object.keys(LEAST_SPREADS) as (keyof typeof LEAST_SPREADS)[];
export const FEWEST_FOR_OFF_TYPES = 10;
/** Iglewicz and Hoaglin's limit for a robust z-score. */
export const LIKELY_OFF_TYPE = 3.5;
/** The median absolute deviation of a normal variable, in standard deviations. */
const NORMAL_MAD = 0.6744897501960817;

export interface Oddity {
  index: number;
  /** The trait in which it is furthest from the rest. */
  trait: TraitId;
  value: number;
  typical: number;
  /** Standard deviations from the median, both estimated so that the off-types themselves cannot hide it. */
  score: number;
}

/** The fruit that have any of the traits, oddest first. */
export function rankOffTypes(fruit: readonly TraitValues[]): Oddity[] {
  const norms = TYPE_TRAITS.flatMap((trait) => {
    const values = fruit.flatMap((each) => each[trait] ?? []);
    if (values.length < FEWEST_FOR_OFF_TYPES) return [];
    const typical = median(values) ?? 0;
    const spread = (median(values, (value) => Math.abs(value - typical)) ?? 0) / NORMAL_MAD;
    return [{ trait, typical, spread: Math.max(spread, LEAST_SPREADS[trait]) }];
  });
  const oddest = (values: TraitValues, index: number) => {
    const oddities = norms.flatMap(({ trait, typical, spread }) => {
      const value = values[trait];
      return value === undefined ? [] : [{ index, trait, value, typical, score: Math.abs(value - typical) / spread }];
    });
    return greatest(oddities, ({ score }) => score) ?? [];
  };
  return fruit.flatMap(oddest).sort((a, b) => b.score - a.score);
}
