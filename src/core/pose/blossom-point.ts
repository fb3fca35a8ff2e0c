import type { Outline, Point } from '../geometry/outline';
import { pointAt, radialProfile } from '../geometry/radial';

/** Where the axis leaves the outline, which is where overlays put the blossom-end mark. */
export function blossomPoint(outline: Outline, blossomAngle: number): Point {
  return pointAt(radialProfile(outline, 90), blossomAngle);
}
