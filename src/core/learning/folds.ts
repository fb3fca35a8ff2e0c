import { group, shuffler } from 'd3-array';
import { indexOfMax, times } from '../numbers';
import type { Random } from '../random';

/** The fold of each row, with every class spread evenly over the folds. */
export function stratifiedFolds(labels: readonly number[], count: number, random: Random): number[] {
  const byClass = shuffler(random)(times(labels.length, (row) => row)).sort((a, b) => labels[a] - labels[b]);
  const folds = times(labels.length, () => 0);
  for (const [place, row] of byClass.entries()) folds[row] = place % count;
  return folds;
}

/** The fold of each row, with every group whole in one fold: fruit of one lot are too alike to test each other. */
export function groupedFolds(groups: readonly string[], count: number): number[] {
  const largestFirst = [...group(groups.keys(), (row) => groups[row]).values()].sort((a, b) => b.length - a.length);
  const sizes = times(count, () => 0);
  const folds = times(groups.length, () => 0);
  for (const rows of largestFirst) {
    const emptiest = indexOfMax(sizes.map((size) => -size));
    sizes[emptiest] += rows.length;
    for (const row of rows) folds[row] = emptiest;
  }
  return folds;
}

/** Each item's prediction by a model that was fitted without its fold. */
export function crossValidate<T, P>(
  items: readonly T[],
  folds: readonly number[],
  fit: (training: T[]) => (item: T) => P,
): P[] {
  const predictions: P[] = [];
  for (const fold of new Set(folds)) {
    const predict = fit(items.filter((_, i) => folds[i] !== fold));
    for (const [i, item] of items.entries()) if (folds[i] === fold) predictions[i] = predict(item);
  }
  return predictions;
}
