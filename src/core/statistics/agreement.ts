import { scorePredictions } from '../learning/metrics';
import { clamp, sum, times } from '../numbers';
import { exactInterval, type Interval, NORMAL_95 } from './quantiles';

export interface Agreement {
  count: number;
  same: number;
  sameInterval: Interval;
  withinOne: number;
  /** Cohen's, with quadratic weights. Null when both put every fruit in one class. */
  kappa: number | null;
  /** Null where the large-sample formula gives no width, as when all agree: it would claim certainty. */
  kappaInterval: Interval | null;
  /** Rows are the person's classes and columns the station's. */
  confusion: number[][];
}

/** Fleiss, Cohen and Everitt (1969). */
function kappaError(confusion: number[][], kappa: number): number {
  const [classes, count] = [confusion.length, sum(confusion.flat())];
  const over = (term: (k: number) => number) => sum(times(classes, term));
  const weight = (i: number, j: number) => 1 - ((i - j) / (classes - 1)) ** 2;
  const rows = confusion.map((row) => sum(row) / count);
  const columns = times(classes, (j) => over((i) => confusion[i][j]) / count);
  const rowWeights = times(classes, (i) => over((j) => columns[j] * weight(i, j)));
  const columnWeights = times(classes, (j) => over((i) => rows[i] * weight(i, j)));
  const chance = over((i) => rows[i] * rowWeights[i]);
  const squares = over((i) =>
    over((j) => (confusion[i][j] / count) * (weight(i, j) - (rowWeights[i] + columnWeights[j]) * (1 - kappa)) ** 2),
  );
  return Math.sqrt(Math.max(0, squares - (kappa - chance * (1 - kappa)) ** 2) / count) / (1 - chance);
}

/** Of two callers on one ordered scale of classes, numbered from 0. */
export function agreementOf(pairs: readonly [person: number, station: number][], classes: number): Agreement | null {
  if (!pairs.length) return null;
  const [person, station] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
  const { count, withinOne, kappa, confusion } = scorePredictions(person, station, classes);
  const same = sum(confusion.map((row, k) => row[k]));
  const reach = kappa === null ? 0 : NORMAL_95 * kappaError(confusion, kappa);
  return {
    ...{ count, same, kappa, confusion },
    sameInterval: exactInterval(same, count),
    withinOne: Math.round(withinOne * count),
    kappaInterval: kappa !== null && reach > 1e-6 ? [clamp(kappa - reach, -1, 1), clamp(kappa + reach, -1, 1)] : null,
  };
}
