import { polygonArea, polygonLength } from 'd3-polygon';
import { times } from '../numbers';
import type { Box } from './box';

export type Point = [x: number, y: number];

/** A closed polygon whose first point is not repeated at the end. y runs down, as in a picture. */
export type Outline = Point[];

export function distance(a: Point, b: Point): number {
  // Math.hypot is several times slower, and this runs for every point of every outline.
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);
}

export function between(a: Point, b: Point, share: number): Point {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

/** The item at any index, counted round and round. */
export function cyclic<T>(items: ArrayLike<T>, index: number): T {
  return items[((index % items.length) + items.length) % items.length];
}

export function area(outline: Outline): number {
  return Math.abs(polygonArea(outline));
}

export function bounds(points: readonly Point[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const point of points) {
    left = Math.min(left, point[0]);
    right = Math.max(right, point[0]);
    top = Math.min(top, point[1]);
    bottom = Math.max(bottom, point[1]);
  }
  return [left, top, right - left, bottom - top];
}

/** Drops points equal to their successor, whose edges of no length would be divided by. */
export function withoutRepeats(outline: Outline): Outline {
  const distinct = outline.filter((point, i) => distance(point, cyclic(outline, i + 1)) > 0);
  if (distinct.length < 3) throw new RangeError('An outline needs at least three distinct points');
  return distinct;
}

/** Clockwise as seen on a screen. */
export function clockwise(outline: Outline): Outline {
  return polygonArea(outline) > 0 ? outline.toReversed() : outline;
}

/** `count` points evenly spaced along the outline, starting at its first. */
export function resample(outline: Outline, count: number): Outline {
  const points = withoutRepeats(outline);
  const spacing = polygonLength(points) / count;
  let edge = 0;
  let edgeStart = 0;
  let edgeLength = distance(points[0], points[1]);
  return times(count, (i) => {
    while (edgeStart + edgeLength < i * spacing) {
      edgeStart += edgeLength;
      edge++;
      edgeLength = distance(cyclic(points, edge), cyclic(points, edge + 1));
    }
    return between(cyclic(points, edge), cyclic(points, edge + 1), (i * spacing - edgeStart) / edgeLength);
  });
}

export function everyNth(outline: Outline, step: number): Outline {
  return outline.filter((_, i) => i % step === 0);
}

/** Turns about the origin, clockwise on a screen. */
export function rotate(points: readonly Point[], angle: number): Point[] {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return points.map((point) => [point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos]);
}

export function translate(points: readonly Point[], dx: number, dy: number): Point[] {
  return points.map((point) => [point[0] + dx, point[1] + dy]);
}

export function scale(points: readonly Point[], factorX: number, factorY = factorX): Point[] {
  return points.map((point) => [point[0] * factorX, point[1] * factorY]);
}

/** Unit normals of a clockwise outline, each from the chord between the points `span` places either side. */
export function outwardNormals(outline: Outline, span: number): Point[] {
  return outline.map((_, i) => {
    const before = cyclic(outline, i - span);
    const after = cyclic(outline, i + span);
    const length = distance(before, after) || 1;
    return [(after[1] - before[1]) / length, (before[0] - after[0]) / length];
  });
}
