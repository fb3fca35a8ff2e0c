import { polygonCentroid, polygonContains } from 'd3-polygon';
import { boxContains, boxOverlap, growBox, longerSide } from '../geometry/box';
import { everyNth, outwardNormals, type Point } from '../geometry/outline';
import { angleBetween, DEGREE } from '../numbers';
import type { Size } from '../picture/picture';
import type { Instance } from '../segmentation/instance';

/** A gap narrower than this share of a fruit's size leaves no background to find its edge against. */
const CONTACT_GAP = 0.02;

const TIP_SECTOR = 25 * DEGREE;
/** The outliner rounds off a cut, so a cut fruit's outline can stop this share of its size short of the frame. */
const FRAME_GAP = 0.01;
/** An outline that only grazes the frame's edge has lost next to nothing. */
const FEWEST_POINTS_ON_FRAME = 3;

/** Directions, from the fruit's centre, in which it touches another. */
export function contactAngles(fruit: Instance, all: readonly Instance[]): number[] {
  const gap = Math.max(1.5, CONTACT_GAP * longerSide(fruit.box));
  const neighbours = all.filter((other) => other !== fruit && boxOverlap(other.box, growBox(fruit.box, gap)) > 0);
  if (!neighbours.length) return [];
  const centre = polygonCentroid(fruit.outline);
  const points = everyNth(fruit.outline, 4);
  const normals = outwardNormals(points, 1);
  const others = neighbours.map(({ box, outline }) => ({ box, outline: everyNth(outline, 4) }));
  return points
    .map(([x, y], i): Point => [x + normals[i][0] * gap, y + normals[i][1] * gap])
    .filter((point) => others.some(({ box, outline }) => boxContains(box, point) && polygonContains(outline, point)))
    .map(([x, y]) => Math.atan2(y - centre[1], x - centre[0]));
}

export function touchesAtTip(contacts: readonly number[], blossomAngle: number): boolean {
  return contacts.some((angle) => Math.abs(angleBetween(angle, blossomAngle)) < TIP_SECTOR);
}

export function isCutByFrame({ outline, box }: Instance, { width, height }: Size): boolean {
  const gap = Math.max(1.5, FRAME_GAP * longerSide(box));
  const onFrame = outline.filter(([x, y]) => Math.min(x, y, width - x, height - y) < gap);
  return onFrame.length >= FEWEST_POINTS_ON_FRAME;
}
