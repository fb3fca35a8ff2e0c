import { dot } from '../learning/vectors';
import type { Lab } from './lab';
import type { ColourTraits } from './skin';

export const RIPENESS = ['unripe', 'half-ripe', 'ripe'] as const;
export type Ripeness = (typeof RIPENESS)[number];

export const USDA_CLASSES = ['green', 'breakers', 'turning', 'pink', 'light-red', 'red'] as const;
export type UsdaClass = (typeof USDA_CLASSES)[number];

/** Degrees of CIELAB hue. Median hue is the measure that an uncalibrated camera disturbs least. */
export const RIPE_BELOW_HUE = 48;
export const UNRIPE_FROM_HUE = 87;

export function ripenessOfHue(hue: number): Ripeness {
  if (hue < RIPE_BELOW_HUE) return 'ripe';
  return hue < UNRIPE_FROM_HUE ? 'half-ripe' : 'unripe';
}

/** The ripeness paper's stages: at least 90% red, 30 to 89%, and under 30%. Pink counts as red for the middle one. */
export function ripenessOfShares({ redShare, pinkShare }: ColourTraits): Ripeness {
  if (redShare >= 90) return 'ripe';
  return redShare + pinkShare >= 30 ? 'half-ripe' : 'unripe';
}

/** A share under this many percent is taken for noise. */
const FIRST_BREAK = 1;

/** 7 CFR 51.1860. Its rows leave gaps, such as half yellow with no pink, which fall to the next class down. */
export function usdaClassOfShares({ greenShare, pinkShare, redShare }: ColourTraits): UsdaClass {
  if (redShare > 90) return 'red';
  if (redShare + pinkShare > 60) return 'light-red';
  if (redShare + pinkShare > 30) return 'pink';
  if (greenShare < 90) return 'turning';
  return greenShare < 100 - FIRST_BREAK ? 'breakers' : 'green';
}

/** Batu's (2004) limits on the ratio of a* to b*, as hue. */
const USDA_FROM_HUE = [115.2, 105.1, 85.4, 59, 46.5, -Infinity];

export function usdaClassOfHue(hue: number): UsdaClass {
  return USDA_CLASSES[USDA_FROM_HUE.findIndex((limit) => hue >= limit)];
}

/** The skin of a variety that does not ripen red, when unripe and when ripe. */
export interface OwnColours {
  unripe: Lab;
  ripe: Lab;
}

/** By thirds of the way from the variety's unripe colour to its ripe one. */
export function ripenessBetween({ unripe, ripe }: OwnColours, { lightness, a, b }: ColourTraits): Ripeness {
  const way = ripe.map((value, i) => value - unripe[i]);
  const progress =
    dot(
      [lightness, a, b].map((value, i) => value - unripe[i]),
      way,
    ) / dot(way, way);
  if (progress >= 2 / 3) return 'ripe';
  return progress >= 1 / 3 ? 'half-ripe' : 'unripe';
}
