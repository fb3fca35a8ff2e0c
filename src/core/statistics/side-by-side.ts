import { bin, deviation, quantile } from 'd3-array';
import { mean } from '../numbers';
import { type Distribution, distributionOf } from './distribution';
import { type Interval, student95 } from './quantiles';

export interface Moments {
  count: number;
  mean: number;
  deviation: number | null;
}

export interface Side extends Distribution {
  quartiles: Interval;
  /** Its mean less that of the first sample. Null for the first, and where either has one value. */
  difference: { value: number; interval: Interval } | null;
}

export function momentsOf(values: readonly number[]): Moments | null {
  return values.length ? { count: values.length, mean: mean(values), deviation: deviation(values) ?? null } : null;
}

/** Welch's interval, which does not take the two spreads to be equal. */
function differenceOf(first: Moments | null, other: Moments): Side['difference'] {
  if (!first || first.count < 2 || other.count < 2) return null;
  const [a, b] = [first, other].map((each) => (each.deviation ?? 0) ** 2 / each.count);
  const freedom = (a + b) ** 2 / (a ** 2 / (first.count - 1) + b ** 2 / (other.count - 1));
  const [value, reach] = [other.mean - first.mean, a + b && student95(freedom) * Math.sqrt(a + b)];
  return { value, interval: [value - reach, value + reach] };
}

/** Distributions in shared bins, so that they can be drawn on one axis. An empty sample gives null. */
export function sideBySide(samples: readonly number[][]): (Side | null)[] {
  const shared = distributionOf(samples.flat())?.bins ?? [];
  const first = momentsOf(samples[0]);
  return samples.map((values, index) => {
    const own = distributionOf(values);
    if (!own) return null;
    const counted = bin()
      .domain([-Infinity, Infinity])
      .thresholds(shared.slice(1).map(({ from }) => from))(values);
    return {
      ...own,
      bins: shared.map((edges, i) => ({ ...edges, count: counted[i].length })),
      quartiles: [quantile(values, 0.25) ?? own.median, quantile(values, 0.75) ?? own.median],
      difference: index ? differenceOf(first, own) : null,
    };
  });
}
