import { boxCentre } from '../geometry/box';
import { distance, type Point } from '../geometry/outline';
import { sum } from '../numbers';
import { candidatesOf } from './pair-up';
import { colourGap, type Sighting } from './sighting';
import { moved, STILL, type Track } from './track';

/** How many fruit sizes a belt or tray can jump between two frames, and be followed. */
const FURTHEST_JOLT = 2.5;
const MOST_PROPOSALS = 40;
const SAME_PLACE = 0.2;
const SAME_SIZE = 0.15;
const SAME_COLOUR = 12;

/** Under 1 for a sighting that could be this fruit, jolted. */
function unlikeness<T>({ centre, extent, colour }: Track<T>, { box, colour: seen }: Sighting): number {
  if (distance(centre, boxCentre(box)) > FURTHEST_JOLT * Math.max(extent[0], extent[1])) return 1;
  const sizeGap = Math.max(Math.abs(box[2] / extent[0] - 1), Math.abs(box[3] / extent[1] - 1));
  return Math.max(sizeGap / SAME_SIZE, colourGap(colour, seen) / SAME_COLOUR);
}

/** The shift that all fruit share beyond their expected motion: a nudge, or a belt that has started or stopped. */
export function commonJolt<T>(tracks: readonly Track<T>[], seen: readonly Sighting[]): Point {
  if (tracks.length < 2) return STILL;
  const alike = candidatesOf(tracks, seen, unlikeness)
    .sort((one, other) => one.cost - other.cost)
    .map(({ a, b }) => ({ shift: moved(boxCentre(b.box), a.centre, -1), reach: SAME_PLACE * Math.max(...a.extent) }));
  const supportOf = (shift: Point) =>
    sum(alike.map((each) => Math.max(0, 1 - (distance(each.shift, shift) / each.reach) ** 2)));
  const unshifted = supportOf(STILL);
  if (unshifted > tracks.length / 2) return STILL;
  // Fruit in rows also fit roughly when shifted by a whole row, so a shift must fit clearly better than none.
  let best = { shift: STILL, support: Math.max(1.3 * unshifted + 1, 0.3 * tracks.length, 1.5) };
  const shifts = alike.slice(0, MOST_PROPOSALS).map(({ shift }) => shift);
  for (const shift of shifts.sort((a, b) => distance(a, STILL) - distance(b, STILL))) {
    const support = supportOf(shift);
    if (support > best.support) best = { shift, support: 1.1 * support };
  }
  return best.shift;
}
