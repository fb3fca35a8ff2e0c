import { polygonLength } from 'd3-polygon';
import { cyclic, distance, type Outline, withoutRepeats } from '../geometry/outline';
import { times } from '../numbers';

/** x(t) = a cos + b sin, y(t) = c cos + d sin. */
export type Harmonic = [a: number, b: number, c: number, d: number];

/** Elliptic Fourier descriptors of a closed polygon (Kuhl and Giardina, 1982), with t = 0 at its first point. */
export function ellipticFourier(outline: Outline, count: number): Harmonic[] {
  const points = withoutRepeats(outline);
  const perimeter = polygonLength(points);
  const harmonics = times(count, (): Harmonic => [0, 0, 0, 0]);
  const lastCos = new Float64Array(count).fill(1);
  const lastSin = new Float64Array(count);
  let travelled = 0;
  points.forEach((from, i) => {
    const to = cyclic(points, i + 1);
    const length = distance(from, to);
    const [slopeX, slopeY] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
    travelled += length;
    const stepCos = Math.cos((2 * Math.PI * travelled) / perimeter);
    const stepSin = Math.sin((2 * Math.PI * travelled) / perimeter);
    // Each harmonic's phase is the one before, turned once more, which spares a sine and a cosine apiece.
    for (let n = 0, cos = stepCos, sin = stepSin; n < count; n++) {
      harmonics[n][0] += slopeX * (cos - lastCos[n]);
      harmonics[n][1] += slopeX * (sin - lastSin[n]);
      harmonics[n][2] += slopeY * (cos - lastCos[n]);
      harmonics[n][3] += slopeY * (sin - lastSin[n]);
      lastCos[n] = cos;
      lastSin[n] = sin;
      cos = lastCos[n] * stepCos - lastSin[n] * stepSin;
      sin = lastSin[n] * stepCos + lastCos[n] * stepSin;
    }
  });
  return harmonics.map((harmonic, n) => scaled(harmonic, perimeter / (2 * ((n + 1) * Math.PI) ** 2)));
}

function scaled([a, b, c, d]: Harmonic, factor: number): Harmonic {
  return [a * factor, b * factor, c * factor, d * factor];
}

function withPhaseShift([a, b, c, d]: Harmonic, shift: number): Harmonic {
  const [cos, sin] = [Math.cos(shift), Math.sin(shift)];
  return [a * cos + b * sin, b * cos - a * sin, c * cos + d * sin, d * cos - c * sin];
}

function turnedBack([a, b, c, d]: Harmonic, angle: number): Harmonic {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [a * cos + c * sin, b * cos + d * sin, c * cos - a * sin, d * cos - b * sin];
}

/**
 * Takes out start point, rotation and size by the first ellipse, as pyefd 1.6 does. It can flip an outline by
 * 180° and is unstable near a circle, so only the paper's baseline uses it.
 */
export function normaliseOnFirstEllipse(harmonics: Harmonic[]): Harmonic[] {
  const [a, b, c, d] = harmonics[0];
  const phase = Math.atan2(2 * (a * b + c * d), a * a - b * b + c * c - d * d) / 2;
  const shifted = harmonics.map((harmonic, n) => withPhaseShift(harmonic, (n + 1) * phase));
  const [majorX, , majorY] = shifted[0];
  return shifted.map((harmonic) =>
    scaled(turnedBack(harmonic, Math.atan2(majorY, majorX)), 1 / Math.hypot(majorX, majorY)),
  );
}
