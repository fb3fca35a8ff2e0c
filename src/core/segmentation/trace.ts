import { greatest } from 'd3-array';
import { polygonArea } from 'd3-polygon';
import type { Box } from '../geometry/box';
import { area, clockwise, type Outline, resample } from '../geometry/outline';
import { zeroLines } from './zero-lines';

export const OUTLINE_POINTS = 256;
const SMALLEST_AREA_CELLS = 16;

/** The outer zero line of each blob in a square of logits, in cells. */
export function blobsOf(logits: Float32Array, side: number): Outline[] {
  // d3 gives a clockwise line a negative area, so holes fall away here too.
  return zeroLines(logits, side).filter((ring) => -polygonArea(ring) >= SMALLEST_AREA_CELLS);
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
