import { polygonCentroid } from 'd3-polygon';
import {
  between,
  clockwise,
  cyclic,
  type Outline,
  resample,
  rotate,
  translate,
  withoutRepeats,
} from '../geometry/outline';

const UPRIGHT_POINTS = 256;

/** An upright outline with its tilt put back: as it lay in a picture held with the blossom end nearest the bottom. */
export function asLaid(upright: Outline, blossomAngle: number): Outline {
  const quarter = Math.PI / 2;
  return rotate(upright, blossomAngle - quarter * Math.round(blossomAngle / quarter));
}

/**
 * The outline centred, clockwise and evenly spaced, with the blossom end down and the first point where the
 * axis leaves it. Shape is measured only in this form, so start point, winding and rotation cannot matter.
 */
export function uprightOutline(outline: Outline, blossomAngle: number): Outline {
  const ordered = clockwise(withoutRepeats(outline));
  const [x, y] = polygonCentroid(ordered);
  const points = rotate(translate(ordered, -x, -y), Math.PI / 2 - blossomAngle);
  // Clockwise on a screen, the lower side runs from right to left.
  const edge = points.findIndex((point, i) => point[0] > 0 && cyclic(points, i + 1)[0] <= 0);
  const [from, to] = [points[edge], cyclic(points, edge + 1)];
  const start = between(from, to, from[0] / (from[0] - to[0]));
  return resample([start, ...points.slice(edge + 1), ...points.slice(0, edge + 1)], UPRIGHT_POINTS);
}
