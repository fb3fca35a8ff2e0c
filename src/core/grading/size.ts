import { polygonLength } from 'd3-polygon';
import { area, bounds, type Outline, rotate } from '../geometry/outline';
import { slicesOf } from '../geometry/spans';
import { mean, times } from '../numbers';

export interface SizeTraits {
  diameterMm: number;
  /** Missing for a fruit on its end, whose length points at the camera. */
  lengthMm?: number;
  volumeCm3?: number;
  massG?: number;
  areaMm2: number;
  perimeterMm: number;
}

const CALLIPER_TURNS = 36;

function greatestWidth(outline: Outline): number {
  return Math.max(...times(CALLIPER_TURNS, (i) => bounds(rotate(outline, (i * Math.PI) / CALLIPER_TURNS))[2]));
}

/** Tomatoes are within a few percent of water. Hollow fruit are lighter. */
const GRAMS_PER_CM3 = 1;
const SLICES = 64;

/** As a stack of discs round the axis. */
function bulkOf(uprightMm: Outline): { volumeCm3: number; massG: number } {
  const length = bounds(uprightMm)[3];
  const discs = slicesOf(uprightMm, SLICES).map(([from, to]) => (Math.PI / 4) * (to - from) ** 2);
  const volumeCm3 = (mean(discs) * length) / 1000;
  return { volumeCm3, massG: volumeCm3 * GRAMS_PER_CM3 };
}

/** Takes an upright outline in millimetres. The diameter is the greatest at right angles to the fruit's axis. */
export function sizeTraits(uprightMm: Outline, isOnEnd: boolean): SizeTraits {
  const [, , width, length] = bounds(uprightMm);
  const across = isOnEnd
    ? { diameterMm: greatestWidth(uprightMm) }
    : { diameterMm: width, lengthMm: length, ...bulkOf(uprightMm) };
  return { ...across, areaMm2: area(uprightMm), perimeterMm: polygonLength(uprightMm) };
}
