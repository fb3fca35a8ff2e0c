import { greatest } from 'd3-array';
import { contours } from 'd3-contour';
import type { Box } from '../geometry/box';
import { area, clockwise, type Outline, resample } from '../geometry/outline';

export const OUTLINE_POINTS = 256;
const SMALLEST_AREA_CELLS = 16;

/** The zero line of a square of mask logits, placed in `window`. Of several blobs the largest is the fruit. */
export function traceLogits(logits: Float32Array, side: number, window: Box): Outline | undefined {
  // d3 only indexes the values, so a typed array serves and saves a copy.
  const blobs = contours()
    .size([side, side])
    .contour(logits as unknown as number[], 0).coordinates;
  const ring = greatest(
    blobs.map(([outer]) => outer as Outline),
    area,
  );
  if (!ring || area(ring) < SMALLEST_AREA_CELLS) return undefined;
  const [left, top, width, height] = window;
  const placed: Outline = ring.map(([x, y]) => [left + (x * width) / side, top + (y * height) / side]);
  return resample(clockwise(placed), OUTLINE_POINTS);
}
