import { bin, deviation, median } from 'd3-array';
import { mean } from '../numbers';

export interface Distribution {
  count: number;
  mean: number;
  median: number;
  /** The sample standard deviation, which one value does not have. */
  deviation: number | null;
  bins: { from: number; to: number; count: number }[];
}

const ABOUT_BINS = 12;

export function distributionOf(values: readonly number[]): Distribution | null {
  if (!values.length) return null;
  const bins = bin().thresholds(ABOUT_BINS)(values);
  return {
    count: values.length,
    mean: mean(values),
    median: median(values) ?? values[0],
    deviation: deviation(values) ?? null,
    bins: bins.map(({ x0 = 0, x1 = 0, length }) => ({ from: x0, to: x1, count: length })),
  };
}
