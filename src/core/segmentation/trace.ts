import { greatest } from 'd3-array';
import { contours } from 'd3-contour';
import type { Box } from '../geometry/box';
import { area, clockwise, type Outline, resample } from '../geometry/outline';

export const OUTLINE_POINTS = 256;
const SMALLEST_AREA_CELLS = 16;

/** The outer zero line of each blob in a square of logits, in cells. */
export function blobsOf(logits: Float32Array, side: number): Outline[] {
  // d3 only indexes the values, so a typed array serves and saves a copy.
  const blobs = contours()
    .size([side, side])
    .contour(logits as unknown as number[], 0).coordinates;
  return blobs.map(([outer]) => outer as Outline).filter((ring) => area(ring) >= SMALLEST_AREA_CELLS);
}

/** A blob as an outline in the picture, when its square of `side` cells covers `window`. */
export function placeBlob(ring: Outline, side: number, [left, top, width, height]: Box): Outline {
  const placed: Outline = ring.map(([x, y]) => [left + (x * width) / side, top + (y * height) / side]);
  return resample(clockwise(placed), OUTLINE_POINTS);
}

/** The zero line of a square of mask logits, placed in `window`. Of several blobs the largest is the fruit. */
export function traceLogits(logits: Float32Array, side: number, window: Box): Outline | undefined {
  const ring = greatest(blobsOf(logits, side), area);
  return ring && placeBlob(ring, side, window);
}
