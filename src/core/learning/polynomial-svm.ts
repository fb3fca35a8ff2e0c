import { indexOfMax, standardDeviation, sum, times } from '../numbers';
import { dot } from './vectors';

/** Decides between two classes: above zero for the first. */
interface Pair {
  first: number;
  second: number;
  supports: { row: number[]; weight: number }[];
  intercept: number;
}

export interface PolynomialSvm {
  classes: number;
  gamma: number;
  pairs: Pair[];
}

const DEGREE = 3;
const TOLERANCE = 1e-4;
const MOST_STEPS = 1_000_000;
const FLATTEST = 1e-12;

function kernel(gamma: number, a: readonly number[], b: readonly number[]): number {
  return (gamma * dot(a, b)) ** DEGREE;
}

/**
 * Sequential minimal optimisation with second-order choice of the pair (Fan, Chen and Lin, 2005).
 * A weight is a multiplier times its sign, so it lies between 0 and the cost on its own side of zero.
 */
function solve(rows: readonly number[][], signs: readonly number[], gamma: number, cost: number) {
  const columns: Float64Array[] = [];
  const column = (i: number) => (columns[i] ??= Float64Array.from(rows, (row) => kernel(gamma, row, rows[i])));
  const diagonal = rows.map((row) => kernel(gamma, row, row));
  const weights = new Float64Array(rows.length);
  const residuals = Float64Array.from(signs);
  const roomUp = (i: number) => Math.max(0, signs[i] * cost) - weights[i];
  const roomDown = (i: number) => weights[i] - Math.min(0, signs[i] * cost);

  for (let steps = 0; ; steps++) {
    let up = -1;
    for (let i = 0; i < rows.length; i++) if (roomUp(i) > 0 && (up < 0 || residuals[i] > residuals[up])) up = i;
    const upColumn = column(up);
    let [down, bestGain, freeStep, lowest] = [-1, 0, 0, Infinity];
    for (let i = 0; i < rows.length; i++) {
      if (roomDown(i) <= 0) continue;
      lowest = Math.min(lowest, residuals[i]);
      const gap = residuals[up] - residuals[i];
      const step = gap / Math.max(FLATTEST, diagonal[up] + diagonal[i] - 2 * upColumn[i]);
      if (gap > 0 && gap * step > bestGain) [down, bestGain, freeStep] = [i, gap * step, step];
    }
    if (residuals[up] - lowest < TOLERANCE || steps === MOST_STEPS)
      return { weights, intercept: (residuals[up] + lowest) / 2 };
    const step = Math.min(freeStep, roomUp(up), roomDown(down));
    const downColumn = column(down);
    weights[up] += step;
    weights[down] -= step;
    for (let i = 0; i < rows.length; i++) residuals[i] -= step * (upColumn[i] - downColumn[i]);
  }
}

/** The same problem as scikit-learn's SVC with a cubic kernel solves, one class against one. */
export function fitPolynomialSvm(
  rows: readonly number[][],
  labels: readonly number[],
  classes: number,
  cost: number,
): PolynomialSvm {
  const gamma = 1 / (rows[0].length * standardDeviation(rows.flat()) ** 2);
  const present = times(classes, (k) => k).filter((k) => labels.includes(k));
  const pairs = present.flatMap((first, place) =>
    present.slice(place + 1).map((second): Pair => {
      const members = times(rows.length, (i) => i).filter((i) => labels[i] === first || labels[i] === second);
      const signs = members.map((i) => (labels[i] === first ? 1 : -1));
      const { weights, intercept } = solve(
        members.map((i) => rows[i]),
        signs,
        gamma,
        cost,
      );
      const supports = members
        .map((i, k) => ({ row: rows[i], weight: weights[k] }))
        .filter(({ weight }) => weight !== 0);
      return { first, second, supports, intercept };
    }),
  );
  return { classes, gamma, pairs };
}

export function pairDecisions({ gamma, pairs }: PolynomialSvm, row: readonly number[]): number[] {
  return pairs.map(
    ({ supports, intercept }) => intercept + sum(supports.map((each) => each.weight * kernel(gamma, each.row, row))),
  );
}

export function predictPolynomial(svm: PolynomialSvm, row: readonly number[]): number {
  const votes = times(svm.classes, () => 0);
  for (const [i, decision] of pairDecisions(svm, row).entries())
    votes[decision > 0 ? svm.pairs[i].first : svm.pairs[i].second]++;
  return indexOfMax(votes);
}
