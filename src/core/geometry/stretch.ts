import type { Point } from './outline';

/** The symmetric matrix [[xx, xy], [xy, yy]] that takes a stretch out of a picture without turning it. */
export type Stretch = [xx: number, xy: number, yy: number];

export const NO_STRETCH: Stretch = [1, 0, 1];

export function unstretched(points: readonly Point[], [xx, xy, yy]: Stretch): Point[] {
  return points.map((point) => [xx * point[0] + xy * point[1], xy * point[0] + yy * point[1]]);
}

/** The direction in the picture that becomes `angle` once the stretch is taken out. */
export function stretchedAngle(angle: number, [xx, xy, yy]: Stretch): number {
  return Math.atan2(xx * Math.sin(angle) - xy * Math.cos(angle), yy * Math.cos(angle) - xy * Math.sin(angle));
}
