import type { Ripeness } from '../colour/ripeness';
import type { Reason } from '../measured';
import type { Presentation } from '../pose/pose';
import type { Note } from '../shape/notes';

/** Counts of the fruit of one presentation. A fruit cut by the frame's edge counts only as `cutOff`. */
export interface Tally {
  fruit: number;
  cutOff: number;
  /** Those whose colour was read without a colour card. */
  uncalibrated: number;
  ripeness: Record<Ripeness, number>;
  notes: Record<Note, number>;
  /** Why the others have no note. */
  noNote: Partial<Record<Reason, number>>;
}

/** Whole and cut fruit are never added up: a whole one hides its dimple, and a cut one its skin. */
export type Tallies = Record<Presentation, Tally>;

export interface FruitGroup {
  presentation: Presentation;
  ripeness: Ripeness | null;
  note: Note | null;
  noNote: Reason | null;
  colourCalibrated: number;
  count: number;
}

function emptyTally(): Tally {
  const ripeness = { unripe: 0, 'half-ripe': 0, ripe: 0 };
  return { fruit: 0, cutOff: 0, uncalibrated: 0, ripeness, notes: { 1: 0, 2: 0, 3: 0, 4: 0, 5: 0 }, noNote: {} };
}

export function tallyGroups(groups: readonly FruitGroup[]): Tallies {
  const tallies = { whole: emptyTally(), cut: emptyTally() };
  for (const { presentation, ripeness, note, noNote, colourCalibrated, count } of groups) {
    const tally = tallies[presentation];
    if (noNote === 'cut-off') {
      tally.cutOff += count;
      continue;
    }
    tally.fruit += count;
    if (!colourCalibrated) tally.uncalibrated += count;
    if (ripeness) tally.ripeness[ripeness] += count;
    if (note) tally.notes[note] += count;
    else if (noNote) tally.noNote[noNote] = (tally.noNote[noNote] ?? 0) + count;
  }
  return tallies;
}
