import { sum, times } from '../numbers';

export interface ClassScores {
  support: number;
  /** Null when the class was never predicted, or never occurred: there is then nothing to divide by. */
  precision: number | null;
  recall: number | null;
  f1: number | null;
}

export interface Scores {
  count: number;
  accuracy: number;
  withinOne: number;
  /** Cohen's kappa with quadratic weights. Null when truth and prediction are all one class. */
  kappa: number | null;
  /** Rows are the truth and columns the prediction. */
  confusion: number[][];
  classes: ClassScores[];
}

function ratio(part: number, whole: number): number | null {
  return whole > 0 ? part / whole : null;
}

/** Labels are 0 to `classes` - 1, in the order of their scale. */
export function scorePredictions(truth: readonly number[], predicted: readonly number[], classes: number): Scores {
  const confusion = times(classes, () => times(classes, () => 0));
  for (const [i, label] of truth.entries()) confusion[label][predicted[i]]++;
  const actual = confusion.map(sum);
  const called = times(classes, (k) => sum(confusion.map((row) => row[k])));
  const total = (weigh: (row: number, column: number) => number) =>
    sum(times(classes, (row) => sum(times(classes, (column) => weigh(row, column)))));
  const disagreement = ratio(
    total((row, column) => (row - column) ** 2 * confusion[row][column]),
    total((row, column) => ((row - column) ** 2 * actual[row] * called[column]) / truth.length),
  );
  return {
    count: truth.length,
    accuracy: sum(times(classes, (k) => confusion[k][k])) / truth.length,
    withinOne: total((row, column) => (Math.abs(row - column) <= 1 ? confusion[row][column] : 0)) / truth.length,
    kappa: disagreement === null ? null : 1 - disagreement,
    confusion,
    classes: times(classes, (k) => ({
      support: actual[k],
      precision: ratio(confusion[k][k], called[k]),
      recall: ratio(confusion[k][k], actual[k]),
      f1: ratio(2 * confusion[k][k], called[k] + actual[k]),
    })),
  };
}
