import { deviation, variance } from 'd3-array';
import { mean } from '../numbers';
import { type Interval, NORMAL_95, student95 } from './quantiles';

export interface Repeatability {
  count: number;
  /** The second reading less the first, on average. */
  bias: number;
  biasInterval: Interval;
  /** The standard deviation of one reading of one fruit. It includes any bias between the placements. */
  deviation: number;
  /** Two readings of one fruit differ by less than this 19 times in 20. */
  limit: number;
  /** The share of all variance that lies between fruit: ICC(1). Null if nothing varies. */
  intraclass: number | null;
}

export const FEWEST_REPEATED = 5;

/** From two readings of each fruit, by one-way analysis of variance. */
export function repeatabilityOf(pairs: readonly [number, number][]): Repeatability | null {
  const count = pairs.length;
  if (count < FEWEST_REPEATED) return null;
  const differences = pairs.map(([first, second]) => second - first);
  const within = mean(differences.map((difference) => difference ** 2)) / 2;
  const between = 2 * (variance(pairs, mean) ?? 0);
  const [bias, reach] = [mean(differences), (student95(count - 1) * (deviation(differences) ?? 0)) / Math.sqrt(count)];
  return {
    ...{ count, bias },
    biasInterval: [bias - reach, bias + reach],
    deviation: Math.sqrt(within),
    limit: NORMAL_95 * Math.sqrt(2 * within),
    intraclass: between + within ? (between - within) / (between + within) : null,
  };
}
