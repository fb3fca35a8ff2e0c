import { mean, median, pairs } from 'd3-array';

export interface ControlChart {
  centre: number;
  low: number;
  high: number;
  /** For each value: beyond a limit, or the end of a long run on one side of the centre. */
  signals: ('beyond' | 'run' | null)[];
}

export const FEWEST_FOR_LIMITS = 8;
const LONG_RUN = 8;
/** The median range of two normal values, in standard deviations. */
const MEDIAN_RANGE = 0.9538725524089398;

/**
 * Shewhart's chart for individual values, with sigma from the moving range: lots differ by more than chance
 * among their fruit explains. It takes medians, since with means one bad lot widens the limits enough to hide in them.
 */
export function controlChart(values: readonly number[]): ControlChart | null {
  if (values.length < FEWEST_FOR_LIMITS) return null;
  const centre = median(values) ?? 0;
  const ranges = pairs(values, (a, b) => Math.abs(b - a));
  // Where most lots repeat the one before exactly, as with a trait that is usually zero, the median says nothing.
  const sigma = (median(ranges) || mean(ranges) || 0) / MEDIAN_RANGE;
  const reach = 3 * sigma;
  const sideOf = (value: number) => (reach ? Math.sign(value - centre) : 0);
  const endsRun = (value: number, i: number) =>
    i + 1 >= LONG_RUN && values.slice(i + 1 - LONG_RUN, i).every((other) => sideOf(other) === sideOf(value));
  const signals = values.map((value, i) => {
    if (!sideOf(value)) return null;
    if (Math.abs(value - centre) > reach) return 'beyond';
    return endsRun(value, i) ? 'run' : null;
  });
  return { centre, low: centre - reach, high: centre + reach, signals };
}
