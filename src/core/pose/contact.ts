import { polygonCentroid, polygonContains } from 'd3-polygon';
import { boxOverlap, growBox, longerSide } from '../geometry/box';
import { outwardNormals, type Point } from '../geometry/outline';
import { angleBetween, DEGREE } from '../numbers';
import type { Size } from '../picture/picture';
import type { Instance } from '../segmentation/instance';

/** A gap narrower than this share of a fruit's size leaves no background to find its edge against. */
const CONTACT_GAP = 0.02;
const EVERY_NTH_POINT = 4;
const TIP_SECTOR = 25 * DEGREE;
const FRAME_MARGIN_PX = 1.5;
/** An outline that only grazes the frame's edge has lost next to nothing. */
const FEWEST_POINTS_ON_FRAME = 3;

/** Directions, from the fruit's centre, in which it touches another. */
export function contactAngles(fruit: Instance, all: readonly Instance[]): number[] {
  const gap = Math.max(1.5, CONTACT_GAP * longerSide(fruit.box));
  const neighbours = all.filter((other) => other !== fruit && boxOverlap(other.box, growBox(fruit.box, gap)) > 0);
  if (!neighbours.length) return [];
  const centre = polygonCentroid(fruit.outline);
  const points = fruit.outline.filter((_, i) => i % EVERY_NTH_POINT === 0);
  const normals = outwardNormals(points, 1);
  return points
    .map(([x, y], i): Point => [x + normals[i][0] * gap, y + normals[i][1] * gap])
    .filter((point) => neighbours.some((other) => polygonContains(other.outline, point)))
    .map(([x, y]) => Math.atan2(y - centre[1], x - centre[0]));
}

export function touchesAtTip(contacts: readonly number[], blossomAngle: number): boolean {
  return contacts.some((angle) => Math.abs(angleBetween(angle, blossomAngle)) < TIP_SECTOR);
}

export function isCutByFrame({ outline }: Instance, { width, height }: Size): boolean {
  const onFrame = outline.filter(([x, y]) => Math.min(x, y, width - x, height - y) < FRAME_MARGIN_PX);
  return onFrame.length >= FEWEST_POINTS_ON_FRAME;
}
