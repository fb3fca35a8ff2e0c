import type { Lab } from '../colour/lab';
import type { Point } from '../geometry/outline';
import { radialProfile, radiusAt } from '../geometry/radial';
import type { GradedFruit } from '../grading/fruit';
import { mean, round, times } from '../numbers';

/** What a fruit is known again by, in pixels of the full frame. */
export interface Look {
  centre: Point;
  /** From the centre to the outline, at even angles. */
  radii: number[];
  colour: Lab;
  /** Part of it is out of the frame or under a hand, so only its colour can be trusted. */
  isPartial: boolean;
}

const RADII = 24;

export function lookOf({ outline, cutOff, covered }: GradedFruit, colour: Lab): Look {
  const radial = radialProfile(outline, 4 * RADII);
  const radii = times(RADII, (i) => round(radiusAt(radial, (2 * Math.PI * i) / RADII), 2));
  return { centre: radial.centre, radii, colour, isPartial: cutOff || !!covered };
}

export function sizeOf({ radii }: Look): number {
  return 2 * mean(radii);
}

function widthsOf({ radii }: Look): number[] {
  return times(RADII / 2, (i) => radii[i] + radii[i + RADII / 2]);
}

/** How the narrowest and the widest diameter differ, as shares. Neither depends on which way a fruit points. */
export function widthGaps(a: Look, b: Look): number[] {
  const [ofA, ofB] = [widthsOf(a), widthsOf(b)];
  return [Math.min, Math.max].map((extreme) => Math.abs(Math.log(extreme(...ofA) / extreme(...ofB))));
}

/** How far apart two outlines lie once the first is turned by `turn`, as a share of the radius. */
export function outlineGap(a: Look, b: Look, turn: number): number {
  const squares = b.radii.map((radius, i) => (radius - radiusAt(a, (2 * Math.PI * i) / RADII - turn)) ** 2);
  return Math.sqrt(mean(squares)) / mean(b.radii);
}
