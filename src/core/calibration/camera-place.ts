import { inverse, Matrix } from 'ml-matrix';
import { dot } from '../learning/vectors';
import { DEGREE } from '../numbers';
import type { BenchPlane } from './bench-plane';

/** The bench point under the lens, and the lens's height above it, in millimetres. */
export type CameraPlace = [x: number, y: number, height: number];

/** In half-diagonals: lenses that see from 118° down to 25° across the diagonal. */
export const SHORTEST_FOCAL = 0.6;
export const LONGEST_FOCAL = 4.5;
/** Square on, a near camera and a far one with a longer lens see the same mat. */
const LEAST_TELLING_TILT = 8 * DEGREE;

export function cross([ax, ay, az]: readonly number[], [bx, by, bz]: readonly number[]): number[] {
  return [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
}

export function unit(vector: readonly number[]): number[] {
  return vector.map((value) => value / Math.hypot(...vector));
}

/** Where an increasing function reaches `target`, by bisection. */
export function solveIncreasing(of: (x: number) => number, target: number, from: number, to: number): number {
  let [low, high] = [from, to];
  for (let step = 0; step < 40; step++) {
    const middle = (low + high) / 2;
    if (of(middle) < target) low = middle;
    else high = middle;
  }
  return low;
}

/** The bench's two axes and its origin, as the camera sees them, up to scale and the focal length. */
function benchInPicture({ toBench }: BenchPlane): number[][] {
  return inverse(Matrix.from1DArray(3, 3, [...toBench, 1]))
    .transpose()
    .to2DArray();
}

function poseAt(plane: BenchPlane, focal: number): { place: CameraPlace; tilt: number } {
  const [across, down, origin] = benchInPicture(plane).map(([x, y, depth]) => [x / focal, y / focal, depth]);
  const scale = Math.sqrt(Math.hypot(...across) * Math.hypot(...down));
  const normal = unit(cross(across, down));
  const place: CameraPlace = [
    -dot(unit(across), origin) / scale,
    -dot(unit(down), origin) / scale,
    Math.abs(dot(normal, origin)) / scale,
  ];
  return { place, tilt: Math.acos(Math.abs(normal[2])) };
}

export function placeAtFocal(plane: BenchPlane, focal: number): CameraPlace {
  return poseAt(plane, focal).place;
}

export function placeAtHeight(plane: BenchPlane, heightMm: number): CameraPlace {
  // Beyond the true focal length the height keeps rising only for a while, so the search stays near it.
  const squareOn =
    heightMm /
    Math.hypot(
      plane.toBench[0] - plane.toBench[2] * plane.toBench[6],
      plane.toBench[3] - plane.toBench[5] * plane.toBench[6],
    );
  const [x, y] = placeAtFocal(
    plane,
    solveIncreasing((focal) => placeAtFocal(plane, focal)[2], heightMm, 0.5 * squareOn, 1.6 * squareOn),
  );
  return [x, y, heightMm];
}

/** The focal length, in half-diagonals, at which a tilted mat's axes are square and equal (Zhang, 2000). */
export function focalFromTilt(plane: BenchPlane): number | undefined {
  const [[ax, ay, az], [bx, by, bz]] = benchInPicture(plane);
  const inPlane = [2 * (ax * bx + ay * by), ax * ax + ay * ay - bx * bx - by * by];
  const inDepth = [2 * az * bz, az * az - bz * bz];
  const focal = Math.sqrt(-dot(inPlane, inDepth) / dot(inDepth, inDepth));
  const isWebcamLike = focal > SHORTEST_FOCAL && focal < LONGEST_FOCAL;
  return isWebcamLike && poseAt(plane, focal).tilt >= LEAST_TELLING_TILT ? focal : undefined;
}
