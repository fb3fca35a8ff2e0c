import { shuffler } from 'd3-array';
import { indexOfMax, times } from '../numbers';
import { seededRandom } from '../random';
import { dot } from './vectors';

/** One row of weights a class, the last of them the intercept. */
export type LinearSvm = number[][];

const TOLERANCE = 1e-6;
const MOST_PASSES = 5000;

/** Dual coordinate descent on the squared hinge loss (Hsieh et al., 2008). */
function fitOneAgainstRest(rows: readonly number[][], signs: readonly number[], cost: number): number[] {
  const ridge = 1 / (2 * cost);
  const weights = rows[0].map(() => 0);
  const alphas = new Float64Array(rows.length);
  const curvatures = rows.map((row) => dot(row, row) + ridge);
  const order = times(rows.length, (i) => i);
  const shuffle = shuffler(seededRandom(1));
  for (let pass = 0, steepest = Infinity; pass < MOST_PASSES && steepest > TOLERANCE; pass++) {
    steepest = 0;
    for (const i of shuffle(order)) {
      const gradient = signs[i] * dot(weights, rows[i]) - 1 + ridge * alphas[i];
      const step = Math.max(-alphas[i], -gradient / curvatures[i]);
      if (step === 0) continue;
      steepest = Math.max(steepest, Math.abs(gradient));
      alphas[i] += step;
      for (let k = 0; k < weights.length; k++) weights[k] += step * signs[i] * rows[i][k];
    }
  }
  return weights;
}

/** The same problem as scikit-learn's LinearSVC solves. Labels are 0 to `classes` - 1. */
export function fitLinearSvm(
  rows: readonly number[][],
  labels: readonly number[],
  classes: number,
  cost: number,
): LinearSvm {
  const withOne = rows.map((row) => [...row, 1]);
  return times(classes, (k) =>
    fitOneAgainstRest(
      withOne,
      labels.map((label) => (label === k ? 1 : -1)),
      cost,
    ),
  );
}

export function linearDecisions(svm: LinearSvm, row: readonly number[]): number[] {
  return svm.map((weights) => dot(weights, [...row, 1]));
}

export function predictLinear(svm: LinearSvm, row: readonly number[]): number {
  return indexOfMax(linearDecisions(svm, row));
}
