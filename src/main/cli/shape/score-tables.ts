import type { Scores } from '@/core/learning/metrics';
import { NOTE_NAMES, NOTES } from '@/core/shape/notes';
import { textTable } from '../text-table';

export function percent(share: number | null | undefined): string {
  return share === null || share === undefined ? '–' : `${(100 * share).toFixed(1)}%`;
}

const NOTE_LABELS = NOTES.map((note) => `${note} ${NOTE_NAMES[note]}`);

export function summaryTable(rows: [name: string, scores: Scores][]): string {
  return textTable([
    ['Model', 'Fruit', 'Accuracy', 'Within one note', 'Weighted kappa'],
    ...rows.map(([name, { count, accuracy, withinOne, kappa }]) => [
      name,
      count,
      percent(accuracy),
      percent(withinOne),
      kappa?.toFixed(3) ?? '–',
    ]),
  ]);
}

export function classTable({ classes }: Scores): string {
  return textTable([
    ['Note', 'Fruit', 'Precision', 'Recall', 'F1'],
    ...classes.map(({ support, precision, recall, f1 }, k) => [
      NOTE_LABELS[k],
      support,
      ...[precision, recall, f1].map(percent),
    ]),
  ]);
}

export function confusionTable({ confusion }: Scores): string {
  return textTable([['True \\ predicted', ...NOTES], ...confusion.map((row, k) => [NOTE_LABELS[k], ...row])]);
}
