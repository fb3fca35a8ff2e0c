import betaQuantile from '@stdlib/stats-base-dists-beta-quantile';

export type Interval = [low: number, high: number];

/** The share left outside each end of a 95% interval. */
const TAIL = 0.025;
export const NORMAL_95 = 1.959963984540054;

/** The half-width of a 95% interval, in standard errors, by Student's t. */
export function student95(freedom: number): number {
  return Math.sqrt(freedom * (1 / betaQuantile(2 * TAIL, freedom / 2, 0.5) - 1));
}

/** Clopper and Pearson's interval, for a sample whose size was fixed beforehand. */
export function exactInterval(hits: number, count: number): Interval {
  return [
    hits ? betaQuantile(TAIL, hits, count - hits + 1) : 0,
    hits < count ? betaQuantile(1 - TAIL, hits + 1, count - hits) : 1,
  ];
}
