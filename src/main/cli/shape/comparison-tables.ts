import { mcNemar } from '@/core/learning/mcnemar';
import type { Scores } from '@/core/learning/metrics';
import { standardDeviation } from '@/core/numbers';
import { type Contender, LYCO_FOREST, PAPER_FOREST } from '@/core/shape/comparison';
import type { Note } from '@/core/shape/notes';
import { scoreNotes } from '@/core/shape/teaching';
import { textTable } from '../text-table';
import { classTable, confusionTable, percent } from './score-tables';

const SIGNIFICANT = 0.05;

/** The truth and each contender's notes, on the fruit that all of them predicted. */
function inCommon(truth: readonly Note[], contenders: Contender[], keep = (_fruit: number) => true): Note[][] {
  const isShared = (i: number) => keep(i) && contenders.every(({ notes }) => notes[i]);
  return [truth, ...contenders.map(({ notes }) => notes)].map((notes) =>
    notes.filter((note, i): note is Note => isShared(i) && !!note),
  );
}

function scoresOf(contender: Contender, truth: readonly Note[], keep?: (fruit: number) => boolean): Scores {
  const [actual, predicted] = inCommon(truth, [contender], keep);
  return scoreNotes(actual, predicted);
}

function accuracyTable(contenders: Contender[], truth: readonly Note[], folds: readonly number[]): string {
  const alwaysFlat: Contender = { name: 'Always "flat"', usesPca: false, notes: truth.map(() => 3) };
  const rows = [alwaysFlat, ...contenders].map((contender) => {
    const { count, accuracy, withinOne, kappa } = scoresOf(contender, truth);
    const byFold = [...new Set(folds)]
      .map((fold) => scoresOf(contender, truth, (i) => folds[i] === fold))
      .filter((each) => each.count);
    const deviation = byFold.length > 1 ? standardDeviation(byFold.map((each) => each.accuracy)) : null;
    const name = contender.name + (contender.usesPca ? ' with PCA' : '');
    return [name, count, percent(accuracy), percent(deviation), percent(withinOne), kappa?.toFixed(3) ?? '–'];
  });
  return textTable([['Model', 'Fruit', 'Accuracy', 'SD over folds', 'Within one note', 'Weighted kappa'], ...rows]);
}

function mcNemarTable(contenders: Contender[], truth: readonly Note[]): string {
  const rows = contenders.flatMap((first, place) =>
    contenders.slice(place + 1).map((second) => {
      const [actual, byFirst, bySecond] = inCommon(truth, [first, second]);
      const { firstOnly, secondOnly, p } = mcNemar(actual, byFirst, bySecond);
      const better = p < SIGNIFICANT ? (firstOnly > secondOnly ? first : second).name : 'neither';
      return [`${first.name} vs ${second.name}`, actual.length, firstOnly, secondOnly, p.toPrecision(2), better];
    }),
  );
  return textTable([['Models', 'Fruit', 'First only', 'Second only', 'p', 'Better'], ...rows]);
}

/** Numbered as in the shape paper. */
export function comparisonTables(contenders: Contender[], truth: readonly Note[], folds: readonly number[]): string {
  const withoutPca = contenders.filter(({ usesPca }) => !usesPca);
  const forests = withoutPca.filter(({ name }) => name === PAPER_FOREST || name === LYCO_FOREST);
  return [
    `Table 3. Accuracy on held-out fruit\n${accuracyTable(contenders, truth, folds)}`,
    `Table 4. Exact McNemar tests\n${mcNemarTable(withoutPca, truth)}`,
    ...forests.map((forest) => `Table 5. Scores by note: ${forest.name}\n${classTable(scoresOf(forest, truth))}`),
    ...forests.map((forest) => `Table 6. Confusion matrix: ${forest.name}\n${confusionTable(scoresOf(forest, truth))}`),
  ].join('\n');
}
