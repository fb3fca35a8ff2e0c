import { polygonLength } from 'd3-polygon';
import { area, bounds, type Outline, rotate } from '../geometry/outline';
import { times } from '../numbers';

export interface SizeTraits {
  diameterMm: number;
  /** Missing for a fruit on its end, whose length points at the camera. */
  lengthMm?: number;
  areaMm2: number;
  perimeterMm: number;
}

const CALLIPER_TURNS = 36;

function greatestWidth(outline: Outline): number {
  return Math.max(...times(CALLIPER_TURNS, (i) => bounds(rotate(outline, (i * Math.PI) / CALLIPER_TURNS))[2]));
}

/** Takes an upright outline in millimetres. The diameter is the greatest at right angles to the fruit's axis. */
export function sizeTraits(uprightMm: Outline, isOnEnd: boolean): SizeTraits {
  const [, , width, length] = bounds(uprightMm);
  const across = isOnEnd ? { diameterMm: greatestWidth(uprightMm) } : { diameterMm: width, lengthMm: length };
  return { ...across, areaMm2: area(uprightMm), perimeterMm: polygonLength(uprightMm) };
}
