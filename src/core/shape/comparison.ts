import { crossValidate } from '../learning/folds';
import { fitClassForest, predictRows } from '../learning/forest';
import { fitLinearSvm, predictLinear } from '../learning/linear-svm';
import { fitPca, project } from '../learning/pca';
import { fitPolynomialSvm, predictPolynomial } from '../learning/polynomial-svm';
import { indexOfMax, times } from '../numbers';
import { seededRandom } from '../random';
import { augment } from './augment';
import { paperFeatures } from './features';

import { NOTES, type Note } from './notes';
import { type Example, heldOutNotes, TEACHING_SEED } from './teaching';
import { asLaid } from './upright';

/** An example with the paper's features too. Its augmented copies only ever train. */
export interface Specimen extends Example {
  paper: number[];
  augmented: number[][];
}

/** A model's held-out note for each specimen, where it made one. */
export interface Contender {
  name: string;
  usesPca: boolean;
  notes: (Note | undefined)[];
}

export const PAPER_FOREST = 'Random forest';
export const LYCO_FOREST = 'Lyco forest';
const SVM_COST = 5;
const VARIANCE_KEPT = 0.99;

/** The paper crops the picture and not the fruit, so its features keep the fruit's tilt unless `alignFirst`. */
export function specimensOf(examples: readonly Example[], copies: number, alignFirst: boolean): Specimen[] {
  const random = seededRandom(TEACHING_SEED);
  return examples.map((example) => {
    const outline = alignFirst ? example.upright : asLaid(example.upright, example.blossomAngle);
    const augmented = times(copies, () => augment(outline, random));
    return {
      ...example,
      paper: paperFeatures(outline),
      augmented: augmented.map((copy) => paperFeatures(copy.outline, copy.distalShare)),
    };
  });
}

/** Fits on rows and labels from 0, and gives a function from a row to its result. */
type Learner<Result> = (rows: number[][], labels: number[]) => (row: number[]) => Result;

const forestProbabilities: Learner<number[]> = (rows, labels) => {
  const { forest } = fitClassForest(rows, labels, NOTES.length, { seed: TEACHING_SEED });
  return (row) => predictRows(forest, [row])[0];
};

const PAPER_LEARNERS: Record<string, Learner<number>> = {
  'Linear SVM': (rows, labels) => predictLinear.bind(null, fitLinearSvm(rows, labels, NOTES.length, SVM_COST)),
  'Polynomial SVM': (rows, labels) =>
    predictPolynomial.bind(null, fitPolynomialSvm(rows, labels, NOTES.length, SVM_COST)),
  [PAPER_FOREST]: (rows, labels) => {
    const probabilities = forestProbabilities(rows, labels);
    return (row) => indexOfMax(probabilities(row));
  },
};

/** PCA is fitted within each fold, so that nothing of the held-out fruit reaches the model. */
function onPaperFeatures<Result>(
  specimens: readonly Specimen[],
  folds: readonly number[],
  learn: Learner<Result>,
  usesPca: boolean,
): Result[] {
  return crossValidate(specimens, folds, (training) => {
    const rows = training.flatMap(({ paper, augmented }) => [paper, ...augmented]);
    const labels = training.flatMap(({ note, augmented }) => times(1 + augmented.length, () => note - 1));
    const pca = usesPca ? fitPca(rows, VARIANCE_KEPT) : undefined;
    const reduce = (row: number[]) => (pca ? project(pca, row) : row);
    const predict = learn(rows.map(reduce), labels);
    return ({ paper }) => predict(reduce(paper));
  });
}

/** The paper's classical models, with and without PCA, and then Lyco's forest, all on the same folds. */
export function runContenders(specimens: readonly Specimen[], folds: readonly number[]): Contender[] {
  const paper = Object.entries(PAPER_LEARNERS).flatMap(([name, learn]) =>
    [false, true].map((usesPca) => ({
      name,
      usesPca,
      notes: onPaperFeatures(specimens, folds, learn, usesPca).map((label) => NOTES[label]),
    })),
  );
  return [...paper, { name: LYCO_FOREST, usesPca: false, notes: heldOutNotes(specimens, folds) }];
}

/** What the paper's Figure 6 plots, but for fruit that the forest had not seen. */
export function heldOutProbabilities(specimens: readonly Specimen[], folds: readonly number[]): number[][] {
  return onPaperFeatures(specimens, folds, forestProbabilities, false);
}
