import { type Lab, LINEAR, labOfLinear } from '../colour/lab';
import { type Box, boxCentre, longerSide } from '../geometry/box';
import type { Point } from '../geometry/outline';
import { mean, times } from '../numbers';
import { type Picture, type Size, sampleColour } from '../picture/picture';

/** A fruit in one frame, as much as tracking needs of it. */
export interface Sighting {
  box: Box;
  colour: Lab;
}

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const SAMPLES = 25;
/** Spread evenly over the middle of a box, as shares of its sides. */
const SAMPLE_PLACES = times(SAMPLES, (i): Point => {
  const reach = 0.33 * Math.sqrt((i + 0.5) / SAMPLES);
  return [reach * Math.cos(i * GOLDEN_ANGLE), reach * Math.sin(i * GOLDEN_ANGLE)];
});
/** The finder's box of a fruit that runs off the frame can stop this share of its size short of the edge. */
const EDGE_GAP = 0.04;

/** The camera's own colour, which needs no calibration. A mean, since a median leaps on a fruit of two colours. */
export function sightingOf(picture: Picture, box: Box): Sighting {
  const [x, y] = boxCentre(box);
  const samples = SAMPLE_PLACES.map(([dx, dy]) => sampleColour(picture, x + dx * box[2], y + dy * box[3], [0, 0, 0]));
  const linear = (channel: number) => LINEAR[Math.round(mean(samples.map((rgb) => rgb[channel])))];
  return { box, colour: labOfLinear([linear(0), linear(1), linear(2)]) };
}

/** In CIELAB units. Lightness counts half, because shadows and automatic exposure change it. */
export function colourGap(a: Lab, b: Lab): number {
  return Math.sqrt(((a[0] - b[0]) / 2) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
}

export function isAtEdge(box: Box, { width, height }: Size): boolean {
  return Math.min(box[0], box[1], width - box[0] - box[2], height - box[1] - box[3]) < EDGE_GAP * longerSide(box);
}

/** How far a fruit has moved, going by the sides of it that the frame does not cut. */
export function stepAtEdge(from: Box, to: Box, { width, height }: Size): Point {
  const along = (axis: 0 | 1, limit: number) => {
    const endShare = from[axis] + from[axis + 2] / 2 < limit / 2 ? 1 : 0;
    return to[axis] - from[axis] + endShare * (to[axis + 2] - from[axis + 2]);
  };
  return [along(0, width), along(1, height)];
}

/** The centre of the whole fruit, taken to be round where the frame cuts it. Otherwise it would seem to slow there. */
export function wholeCentre(box: Box, { width, height }: Size): Point {
  const size = longerSide(box);
  const along = (start: number, length: number, limit: number) => {
    if (start < EDGE_GAP * size) return start + length - size / 2;
    return start + (limit - start - length < EDGE_GAP * size ? size : length) / 2;
  };
  return [along(box[0], box[2], width), along(box[1], box[3], height)];
}
