import { balancedWeights, fitForest } from '../learning/forest';
import { fitLogistic, type Logistic, probabilityOf } from '../learning/logistic';
import { leafOf, type Tree } from '../learning/tree';
import { mean, round, sum } from '../numbers';
import { FEATURE_NAMES } from './features';
import { type Note, noteOfScore } from './notes';

export interface BlossomEnd {
  note: Note;
  /** From 1.0 to 5.0. The note is this, rounded. */
  score: number;
  /** The chance that the note is the one that the forest's teacher would give. */
  confidence: number;
}

/** A regression forest on the score, so that calling a 1 a 5 costs more than calling it a 2. */
export interface NoteForest {
  features: string[];
  trees: Tree[];
  importances: number[];
  /** Turns the share of trees that agree into a chance of being right. */
  calibration: Logistic;
  outOfBagAccuracy: number;
}

function vote(trees: readonly Tree[], features: readonly number[]): { score: number; agreement: number } {
  const scores = trees.map((tree) => tree.values[leafOf(tree, features)]);
  const score = round(mean(scores), 2);
  const note = noteOfScore(score);
  return { score, agreement: scores.filter((each) => noteOfScore(each) === note).length / trees.length };
}

/** `scores` are whole notes from a person, or anything from 1 to 5 for drawn fruit. */
export function fitNoteForest(rows: readonly number[][], scores: readonly number[], seed: number): NoteForest {
  const notes = scores.map(noteOfScore);
  const { forest, outOfBag } = fitForest(
    rows,
    scores.map((score) => [score]),
    {
      seed,
      featuresPerSplit: Math.ceil(FEATURE_NAMES.length / 3),
      fewestInLeaf: 2,
      // Flat fruit are the majority, and would otherwise absorb the rare notes either side of them.
      rowWeights: balancedWeights(notes, 0.5),
    },
  );
  const votes = rows.map((row, i) => vote(outOfBag[i], row));
  const right = votes.map(({ score }, i) => noteOfScore(score) === notes[i]);
  return {
    features: FEATURE_NAMES,
    trees: forest.trees,
    importances: forest.importances,
    calibration: fitLogistic(
      votes.map(({ agreement }) => agreement),
      right,
    ),
    outOfBagAccuracy: sum(right.map(Number)) / rows.length,
  };
}

export function readBlossomEnd(forest: NoteForest, features: readonly number[]): BlossomEnd {
  const { score, agreement } = vote(forest.trees, features);
  return { note: noteOfScore(score), score, confidence: round(probabilityOf(forest.calibration, agreement), 2) };
}
