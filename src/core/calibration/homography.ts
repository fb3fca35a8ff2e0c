import type { Point } from '../geometry/outline';
import { solveLinear } from './least-squares';

/** The first eight entries of a 3×3 matrix, row by row. The ninth is 1. */
export type Homography = number[];

export function mapPoint(h: Homography, point: Point): Point {
  const depth = h[6] * point[0] + h[7] * point[1] + 1;
  return [(h[0] * point[0] + h[1] * point[1] + h[2]) / depth, (h[3] * point[0] + h[4] * point[1] + h[5]) / depth];
}

export function fitHomography(from: readonly Point[], to: readonly Point[]): Homography {
  const rows = from.flatMap(([x, y], i) => [
    [x, y, 1, 0, 0, 0, -x * to[i][0], -y * to[i][0]],
    [0, 0, 0, x, y, 1, -x * to[i][1], -y * to[i][1]],
  ]);
  return solveLinear(
    rows,
    to.flat().map((value) => [value]),
  ).flat();
}
