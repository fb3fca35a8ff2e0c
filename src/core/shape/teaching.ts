import type { Outline } from '../geometry/outline';
import { crossValidate, groupedFolds } from '../learning/folds';
import { type McNemar, mcNemar } from '../learning/mcnemar';
import { type Scores, scorePredictions } from '../learning/metrics';
import { fitNoteForest, type NoteForest, readBlossomEnd } from './note-forest';
import { NOTE_NAMES, NOTES, type Note } from './notes';

/** A fruit whose note a person gave, with its outline in `uprightOutline` form. */
export interface LabelledOutline {
  name: string;
  note: Note;
  lot: string;
  upright: Outline;
  blossomAngle: number;
}

export interface Example extends LabelledOutline {
  features: number[];
}

/** Both forests on the same fruit, from lots that neither had learnt from. */
export interface Trial {
  lots: number;
  current: Scores;
  candidate: Scores;
  test: McNemar;
}

export const FEWEST_PER_NOTE = 10;
export const FOLDS = 5;
export const TEACHING_SEED = 1;

/** What is missing before these labels can teach a forest, if anything is. */
export function shortfallOf(notes: readonly Note[]): string | undefined {
  const short = NOTES.flatMap((note) => {
    const count = notes.filter((each) => each === note).length;
    return count < FEWEST_PER_NOTE ? [`note ${note} (${NOTE_NAMES[note]}) has ${count || 'none'}`] : [];
  });
  return short.length
    ? `Each note needs at least ${FEWEST_PER_NOTE} labelled fruit, but ${short.join(', ')}.`
    : undefined;
}

export function learnFrom(examples: readonly Example[]): NoteForest {
  const rows = examples.map(({ features }) => features);
  return fitNoteForest(
    rows,
    examples.map(({ note }) => note),
    TEACHING_SEED,
  );
}

export function heldOutNotes(examples: readonly Example[], folds: readonly number[]): Note[] {
  return crossValidate(examples, folds, (training) => {
    const forest = learnFrom(training);
    return ({ features }) => readBlossomEnd(forest, features).note;
  });
}

export function scoreNotes(truth: readonly Note[], predicted: readonly Note[]): Scores {
  const fromZero = (notes: readonly Note[]) => notes.map((note) => note - 1);
  return scorePredictions(fromZero(truth), fromZero(predicted), NOTES.length);
}

/** `seenLots` taught the current forest, so they would flatter it and are left out of the scores. */
export function tryCandidate(examples: readonly Example[], current: NoteForest, seenLots: readonly string[]): Trial {
  const heldOut = heldOutNotes(
    examples,
    groupedFolds(
      examples.map(({ lot }) => lot),
      FOLDS,
    ),
  );
  const isFair = (_: unknown, i: number) => !seenLots.includes(examples[i].lot);
  const [fair, byCandidate] = [examples.filter(isFair), heldOut.filter(isFair)];
  const truth = fair.map(({ note }) => note);
  const byCurrent = fair.map(({ features }) => readBlossomEnd(current, features).note);
  return {
    lots: new Set(fair.map(({ lot }) => lot)).size,
    current: scoreNotes(truth, byCurrent),
    candidate: scoreNotes(truth, byCandidate),
    test: mcNemar(truth, byCurrent, byCandidate),
  };
}
