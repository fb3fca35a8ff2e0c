import type { Outline, Point } from '../geometry/outline';
import { pointAt, radialProfile } from '../geometry/radial';

const JUST_OUTSIDE = 1.14;

/** Where overlays put the blossom-end mark: on the axis, and clear of the tip that a person needs to see. */
export function blossomPoint(outline: Outline, blossomAngle: number): Point {
  return pointAt(radialProfile(outline, 90), blossomAngle, JUST_OUTSIDE);
}
