export const RIPENESS = ['unripe', 'half-ripe', 'ripe'] as const;
export type Ripeness = (typeof RIPENESS)[number];

/** Degrees of CIELAB hue. Median hue is the measure that an uncalibrated camera disturbs least. */
export const RIPE_BELOW_HUE = 48;
export const UNRIPE_FROM_HUE = 87;

export function ripenessOfHue(hue: number): Ripeness {
  if (hue < RIPE_BELOW_HUE) return 'ripe';
  return hue < UNRIPE_FROM_HUE ? 'half-ripe' : 'unripe';
}
