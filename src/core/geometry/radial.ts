import { polygonCentroid } from 'd3-polygon';
import { angleBetween } from '../numbers';
import { cyclic, type Outline, type Point } from './outline';

/** An outline as its distance from the centroid at evenly spaced angles, clockwise from the x axis. */
export interface Radial {
  centre: Point;
  radii: Float64Array;
}

/** Where a ray meets the outline more than once, as through a stalk, the nearest crossing counts. */
export function radialProfile(outline: Outline, count: number): Radial {
  const centre = polygonCentroid(outline);
  const radii = new Float64Array(count).fill(Infinity);
  const step = (2 * Math.PI) / count;
  const angles = outline.map((point) => Math.atan2(point[1] - centre[1], point[0] - centre[0]));
  outline.forEach((from, i) => {
    const to = cyclic(outline, i + 1);
    const [x, y, dx, dy] = [from[0] - centre[0], from[1] - centre[1], to[0] - from[0], to[1] - from[1]];
    const sweep = angleBetween(angles[i], cyclic(angles, i + 1));
    const first = Math.min(angles[i], angles[i] + sweep);
    for (let ray = Math.ceil(first / step - 1e-9); ray * step <= first + Math.abs(sweep) + 1e-9; ray++) {
      const radius = (x * dy - y * dx) / (Math.cos(ray * step) * dy - Math.sin(ray * step) * dx);
      const slot = (ray + 2 * count) % count;
      if (radius > 0 && radius < radii[slot]) radii[slot] = radius;
    }
  });
  // A crescent's centroid lies outside it, and some rays then meet nothing.
  return { centre, radii: radii.map((radius) => (Number.isFinite(radius) ? radius : 0)) };
}

export function radiusAt({ radii }: { radii: ArrayLike<number> }, angle: number): number {
  const position = (angle / (2 * Math.PI)) * radii.length;
  const below = Math.floor(position);
  return cyclic(radii, below) + (cyclic(radii, below + 1) - cyclic(radii, below)) * (position - below);
}

/** The point at `angle`, `reach` of the way from the centre to the outline. */
export function pointAt(radial: Radial, angle: number, reach = 1): Point {
  const radius = radiusAt(radial, angle) * reach;
  return [radial.centre[0] + Math.cos(angle) * radius, radial.centre[1] + Math.sin(angle) * radius];
}
