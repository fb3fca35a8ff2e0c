import { LycoError } from '@/contract/errors';
import type { Outline } from '@/core/geometry/outline';
import { blossomEndFeatures } from '@/core/shape/features';
import type { NoteForest } from '@/core/shape/note-forest';
import type { Note } from '@/core/shape/notes';
import { type Example, learnFrom, shortfallOf, type Trial, tryCandidate } from '@/core/shape/teaching';
import type { TaughtForest } from './forest-file';

/** A fruit whose note a person gave, with its outline in `uprightOutline` form. */
export interface LabelledOutline {
  name: string;
  note: Note;
  lot: string;
  upright: Outline;
}

export function examplesOf(labelled: readonly LabelledOutline[]): Example[] {
  const shortfall = shortfallOf(labelled.map(({ note }) => note));
  if (shortfall) throw new LycoError('too-few-examples', shortfall);
  return labelled.map(({ note, lot, upright }) => ({ note, lot, features: blossomEndFeatures(upright) }));
}

export function forestFrom(examples: readonly Example[]): TaughtForest {
  return { ...learnFrom(examples), labelledFruit: examples.length, drawnFruit: 0 };
}

/** Trains on every labelled fruit, and compares with the current forest on lots held out from both. */
export function teachForest(
  labelled: LabelledOutline[],
  current: NoteForest,
  seenLots: string[],
): { forest: TaughtForest; trial: Trial; lots: string[] } {
  const examples = examplesOf(labelled);
  const lots = [...new Set(examples.map(({ lot }) => lot))];
  if (lots.length < 2) {
    throw new LycoError(
      'too-few-examples',
      'Label fruit in at least two lots, so that one can test what the other taught.',
    );
  }
  if (lots.every((lot) => seenLots.includes(lot))) {
    const message = 'The forest in use has learnt from all of these lots. Label a new lot, to compare the two fairly.';
    throw new LycoError('too-few-examples', message);
  }
  return { forest: forestFrom(examples), trial: tryCandidate(examples, current, seenLots), lots };
}
