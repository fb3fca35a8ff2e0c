import { pairs } from 'd3-array';
import { mean } from '../numbers';

export interface ControlChart {
  centre: number;
  low: number;
  high: number;
  /** For each value: beyond a limit, or the end of a long run on one side of the centre. */
  signals: ('beyond' | 'run' | null)[];
}

export const FEWEST_FOR_LIMITS = 8;
const LONG_RUN = 8;
/** The expected range of two normal values, in standard deviations. */
const D2 = 2 / Math.sqrt(Math.PI);

/**
 * Shewhart's chart for individual values, with sigma from the moving range. Lots differ by more than their
 * fruit do, so limits from the spread within lots would flag nearly every one.
 */
export function controlChart(values: readonly number[]): ControlChart | null {
  if (values.length < FEWEST_FOR_LIMITS) return null;
  const centre = mean(values);
  const reach = (3 * mean(pairs(values, (a, b) => Math.abs(b - a)))) / D2;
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
