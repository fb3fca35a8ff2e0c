import { type Box, boxAround, longerSide } from '../geometry/box';
import { between, distance, type Point } from '../geometry/outline';
import { clamp } from '../numbers';
import type { Sighting } from './sighting';

export interface Track<T> extends Sighting {
  id: number;
  /** Of the whole fruit, where it is now or is thought to be while hidden. `box` is what was last seen of it. */
  centre: Point;
  /** The width and height of the whole fruit. */
  extent: Point;
  /** Pixels a millisecond. */
  velocity: Point;
  sightings: number;
  lastSeenMs: number;
  /** Since then it has never been hidden long enough to be swapped for another. */
  unbrokenSinceMs: number;
  /** The last time that it was seen, or that something lay over its place. */
  excusedMs: number;
  atEdge: boolean;
  /** False while the frame's edge or anything else hides a part of it. */
  isWhole: boolean;
  /** What the caller knows about this fruit. */
  known?: T;
}

export const STILL: Point = [0, 0];
/** A box this much shorter than its fruit shows only a part of it. */
const PARTIAL_SHARE = 0.85;
const WHOLE_AREA_SHARE = 0.8;

export function moved([x, y]: Point, [dx, dy]: Point, factor = 1): Point {
  return [x + dx * factor, y + dy * factor];
}

export function boxAt<T>({ centre, velocity, extent }: Track<T>, afterMs: number): Box {
  return boxAround(moved(centre, velocity, afterMs), ...extent);
}

/** By area, which stays about the same when a long fruit turns. */
export function isWholeIn(box: Box, [width, height]: Point): boolean {
  return box[2] * box[3] > WHOLE_AREA_SHARE * width * height;
}

/**
 * The centre nearest to `expected` of a fruit of which `box` was seen. A half-hidden fruit's box lags or leaps, and
 * its own middle would drag the track off the fruit.
 */
export function centreFor(box: Box, expected: Point, extent: Point): Point {
  const along = (axis: 0 | 1) => {
    const [middle, length] = [box[axis] + box[axis + 2] / 2, box[axis + 2]];
    const slack = length > PARTIAL_SHARE * extent[axis] ? 0 : (extent[axis] - length) / 2;
    return clamp(expected[axis], middle - slack, middle + slack);
  };
  return [along(0), along(1)];
}

/** How far a sighting is from where a fruit was expected, in sizes of the fruit. */
export function stepTo(box: Box, expected: Point, extent: Point): number {
  return distance(expected, centreFor(box, expected, extent)) / Math.max(extent[0], extent[1], longerSide(box));
}

/** A larger box is believed sooner than a smaller one, which may be half hidden. */
export function extentAfter(extent: Point, box: Box, atEdge: boolean): Point {
  if (atEdge) return [Math.max(extent[0], box[2]), Math.max(extent[1], box[3])];
  const seen: Point = [box[2], box[3]];
  return between(extent, seen, isWholeIn(box, extent) ? 0.4 : 0.08);
}
