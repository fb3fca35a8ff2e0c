import { cyclic, type Point } from '../geometry/outline';
import { pointAt, type Radial } from '../geometry/radial';
import { angleBetween, DEGREE, sum, times } from '../numbers';

/** Directions are looked at every 2°, clockwise from the x axis. Each array below has one entry a direction. */
export const DIRECTIONS = 180;
export const DIRECTION_STEP = (2 * Math.PI) / DIRECTIONS;

/** What a fruit's outline says about each direction from its centre. */
export interface Silhouette {
  /** How badly the outline mirrors about the direction; about 0.02 for a real fruit's true axis. */
  asymmetry: number[];
  /** About (length - width) / mean diameter, with the length taken along the direction. */
  elongation: number[];
  /** Degrees that the outline turns within 20° either side: 20 for a circle, 0 where flat, below 0 in a notch. */
  broadBend: number[];
  /** The same within 8° either side: 8 for a circle, over 25 at a point. */
  sharpBend: number[];
}

const HARMONICS = 12;
const COS = Float64Array.from(times(DIRECTIONS, (i) => Math.cos(i * DIRECTION_STEP)));
const SIN = Float64Array.from(times(DIRECTIONS, (i) => Math.sin(i * DIRECTION_STEP)));

/** Cosine and sine amplitudes of the radius, as shares of the mean radius. Entry k is harmonic k. */
function radialHarmonics(radii: Float64Array): Point[] {
  const factor = 2 / sum(radii);
  return times(HARMONICS + 1, (k) => {
    let [cos, sin] = [0, 0];
    for (let i = 0; i < DIRECTIONS; i++) {
      cos += radii[i] * COS[(k * i) % DIRECTIONS];
      sin += radii[i] * SIN[(k * i) % DIRECTIONS];
    }
    return [cos * factor, sin * factor];
  });
}

/** An outline that mirrors about a direction has no sine terms when angles are counted from it. */
function asymmetryAbout(harmonics: Point[], direction: number): number {
  let squares = 0;
  for (let k = 1; k <= HARMONICS; k++) {
    const phase = (k * direction) % DIRECTIONS;
    squares += k * (harmonics[k][1] * COS[phase] - harmonics[k][0] * SIN[phase]) ** 2;
  }
  return Math.sqrt(squares);
}

function bends(points: Point[], span: number): number[] {
  const headings = points.map((from, i) => {
    const to = cyclic(points, i + span);
    return Math.atan2(to[1] - from[1], to[0] - from[0]);
  });
  return headings.map((heading, i) => angleBetween(cyclic(headings, i - span), heading) / DEGREE);
}

/** `radial` has one radius for each of the DIRECTIONS. */
export function silhouetteOf(radial: Radial): Silhouette {
  const harmonics = radialHarmonics(radial.radii);
  const [cos, sin] = harmonics[2];
  const points = times(DIRECTIONS, (i) => pointAt(radial, i * DIRECTION_STEP));
  return {
    asymmetry: times(DIRECTIONS, (i) => asymmetryAbout(harmonics, i)),
    elongation: times(DIRECTIONS, (i) => 2 * (cos * cyclic(COS, 2 * i) + sin * cyclic(SIN, 2 * i))),
    broadBend: bends(points, 10),
    sharpBend: bends(points, 4),
  };
}
