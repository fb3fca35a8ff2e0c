import { polygonCentroid } from 'd3-polygon';
import { bounds, everyNth, type Outline, type Point, rotate, scale, translate } from '../geometry/outline';
import { NO_STRETCH, type Stretch } from '../geometry/stretch';
import { dot } from '../learning/vectors';
import type { Reason } from '../measured';
import { times } from '../numbers';
import type { Pose, Presentation } from '../pose/pose';
import { uprightOutline } from '../shape/upright';
import { type BenchPlane, benchPoint, centred } from './bench-plane';
import { type CameraPlace, cross, unit } from './camera-place';

/** How pixels become millimetres: one scale for a scan, or a camera over a bench, whose place may be unknown as yet. */
export type Gauge =
  { kind: 'flat'; mmPerPx: number } | { kind: 'camera'; plane: BenchPlane; place: CameraPlace | null };

/** An outline in `uprightOutline` form: in millimetres, or in pixels with the reason why. */
export interface Gauged {
  upright: Outline;
  noSize?: Reason;
}

interface Lying {
  outline: Outline;
  pose: Pose;
  presentation: Presentation;
}

/** The direction of a fruit's axis once the picture is drawn through `project`. */
function axisThrough({ outline, pose }: Lying, project: (pixel: Point) => Point): Point {
  const [x, y] = polygonCentroid(outline);
  const [from, to] = [project([x, y]), project([x + Math.cos(pose.blossomAngle), y + Math.sin(pose.blossomAngle)])];
  return [to[0] - from[0], to[1] - from[1]];
}

/** Draws the outline through `project`, and stands it upright on its axis as that is drawn too. */
function uprightThrough(fruit: Lying, project: (pixel: Point) => Point): Outline {
  const [x, y] = axisThrough(fruit, project);
  return uprightOutline(fruit.outline.map(project), Math.atan2(y, x));
}

/** A cut face is flat, parallel to the bench, and about half the fruit's width above it. */
function cutFaceMm(fruit: Lying, plane: BenchPlane, [, , height]: CameraPlace): Outline {
  const shadow = uprightThrough(fruit, (pixel) => benchPoint(plane, pixel));
  return scale(shadow, height / (height + bounds(shadow)[2] / 2));
}

/** A camera at the real one's place but aimed straight at a fruit, which undoes the stretch away from the centre. */
function aimedCamera(outline: Outline, plane: BenchPlane, [cameraX, cameraY, height]: CameraPlace) {
  const rayThrough = (pixel: Point) => {
    const [x, y] = benchPoint(plane, pixel);
    return unit([x - cameraX, y - cameraY, height]);
  };
  const rays = everyNth(outline, 8).map(rayThrough);
  const aim = unit(times(3, (axis) => rays.reduce((total, ray) => total + ray[axis], 0)));
  const right = unit(cross([0, 1, 0], aim));
  const down = cross(aim, right);
  function project(pixel: Point): Point {
    const ray = rayThrough(pixel);
    return [dot(ray, right) / dot(ray, aim), dot(ray, down) / dot(ray, aim)];
  }
  return { aim, project };
}

/** How perspective stretches a whole fruit where it lies, so that its symmetry can be judged without that. */
export function stretchAt(outline: Outline, gauge: Gauge | null): Stretch {
  if (gauge?.kind !== 'camera' || !gauge.place) return NO_STRETCH;
  const { project } = aimedCamera(outline, gauge.plane, gauge.place);
  const [x, y] = polygonCentroid(outline);
  const [originX, originY] = project([x, y]);
  const steps = translate([project([x + 1, y]), project([x, y + 1])], -originX, -originY);
  const [[xx, xy], [, yy]] = rotate(steps, -Math.atan2(steps[0][1] - steps[1][0], steps[0][0] + steps[1][1]));
  return [1, xy / xx, yy / xx];
}

/** A whole fruit's distance follows from its resting on the bench, with its axis half its width up. */
function wholeFruitMm(fruit: Lying, plane: BenchPlane, place: CameraPlace): Outline {
  const { aim, project } = aimedCamera(fruit.outline, plane, place);
  const [seen, height] = [uprightThrough(fruit, project), place[2]];
  const [, , width, length] = bounds(seen);
  const halfAngleSine = Math.sin(Math.atan(width / 2));
  const diameter = (2 * height * halfAngleSine) / (aim[2] + halfAngleSine);
  return scale(seen, diameter / width, (diameter / width) * unforeshortening(fruit, plane, aim, length / width));
}

/** Seen partly along its axis, a long fruit looks shorter and a flat one longer. This undoes that, for a spheroid. */
function unforeshortening(fruit: Lying, plane: BenchPlane, aim: number[], seenIndex: number): number {
  if (fruit.pose.doubt === 'on-end') return 1;
  const axis = axisThrough(fruit, (pixel) => benchPoint(plane, pixel));
  const along = dot(aim, unit([...axis, 0])) ** 2;
  return Math.sqrt(Math.max(0.1, (seenIndex ** 2 - along) / (1 - along))) / seenIndex;
}

export function gaugeFruit(fruit: Lying, gauge: Gauge | null): Gauged {
  const inPixels = () => uprightOutline(fruit.outline, fruit.pose.blossomAngle);
  if (!gauge) return { upright: inPixels(), noSize: 'no-scale' };
  if (gauge.kind === 'flat') return { upright: scale(inPixels(), gauge.mmPerPx) };
  const { plane, place } = gauge;
  if (!place) return { upright: inPixels(), noSize: 'no-height' };
  if (Math.hypot(...centred(plane, polygonCentroid(fruit.outline))) > plane.knownReach)
    return { upright: inPixels(), noSize: 'beyond-mat' };
  return { upright: (fruit.presentation === 'cut' ? cutFaceMm : wholeFruitMm)(fruit, plane, place) };
}
