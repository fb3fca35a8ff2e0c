import { boxCentre } from '../geometry/box';
import { distance, type Point } from '../geometry/outline';
import { sum } from '../numbers';
import { colourGap, type Sighting } from './sighting';
import { moved, STILL, stepTo, type Track } from './track';

/** How many fruit sizes a belt or tray can jump between two frames, and be followed. */
const FURTHEST_JOLT = 2.5;
const PROPOSERS = 4;
const SAME_PLACE = 0.25;
const SAME_COLOUR = 12;

/** The shift that all fruit share beyond their expected motion: a nudge, or a belt that has started or stopped. */
export function commonJolt<T>(tracks: readonly Track<T>[], seen: readonly Sighting[]): Point {
  const agreement = (shift: Point) =>
    sum(
      tracks.map(({ centre, extent, colour }) => {
        const expected = moved(centre, shift);
        return Number(
          seen.some(
            (each) => stepTo(each.box, expected, extent) < SAME_PLACE && colourGap(colour, each.colour) < SAME_COLOUR,
          ),
        );
      }),
    );
  const unshifted = agreement(STILL);
  if (tracks.length < 2 || unshifted >= 0.7 * tracks.length) return STILL;
  const stride = Math.ceil(tracks.length / PROPOSERS);
  const shifts = tracks
    .filter((_, i) => i % stride === 0)
    .flatMap(({ centre, extent }) =>
      seen
        .filter(({ box }) => stepTo(box, centre, extent) < FURTHEST_JOLT)
        .map(({ box }) => moved(boxCentre(box), centre, -1)),
    );
  // Fruit in rows also fit when shifted by a whole row, so of equally good shifts the shortest is taken.
  let best = { shift: STILL, agreed: Math.max(1, unshifted + 1, 0.4 * tracks.length) };
  for (const shift of shifts.sort((a, b) => distance(a, STILL) - distance(b, STILL))) {
    const agreed = agreement(shift);
    if (agreed > best.agreed) best = { shift, agreed };
  }
  return best.shift;
}
