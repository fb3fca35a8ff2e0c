import { Matrix, solve } from 'ml-matrix';
import { dot } from '../learning/vectors';

/** The x that brings `rows` × x nearest to `targets`, one column of x for each column of targets. */
export function solveLinear(rows: number[][], targets: number[][]): number[][] {
  return solve(new Matrix(rows), new Matrix(targets), true).to2DArray();
}

const NUDGE = 1e-6;

/** Levenberg-Marquardt, with derivatives by differences. Parameters should be of the order of one. */
export function minimise(residualsOf: (parameters: number[]) => number[], start: number[]): number[] {
  let [parameters, residuals, damping] = [start, residualsOf(start), 1e-4];
  for (let step = 0; step < 60 && damping < 1e6; step++) {
    const slopes = parameters.map((value, k) =>
      residualsOf(parameters.with(k, value + NUDGE)).map((each, i) => (each - residuals[i]) / NUDGE),
    );
    const normal = slopes.map((a, row) => slopes.map((b, column) => dot(a, b) * (row === column ? 1 + damping : 1)));
    const change = solveLinear(
      normal,
      slopes.map((slope) => [dot(slope, residuals)]),
    );
    const tried = parameters.map((value, k) => value - change[k][0]);
    const triedResiduals = residualsOf(tried);
    const gain = 1 - dot(triedResiduals, triedResiduals) / dot(residuals, residuals);
    if (gain > 0) [parameters, residuals] = [tried, triedResiduals];
    if (Math.abs(gain) < 1e-9) break;
    damping *= gain > 0 ? 0.1 : 10;
  }
  return parameters;
}
