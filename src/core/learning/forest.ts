import { indexOfMax, sum, times } from '../numbers';
import { seededRandom } from '../random';
import { type Tree, TreeGrower, type TreeSettings } from './tree';

export interface Forest {
  outputs: number;
  trees: Tree[];
  /** Each feature's share of the impurity removed. */
  importances: number[];
}

export interface ForestSettings extends Partial<TreeSettings> {
  seed: number;
  trees?: number;
  rowWeights?: readonly number[];
  bootstrap?: boolean;
}

export interface FittedForest {
  forest: Forest;
  /** For each row, the trees that were grown without it. */
  outOfBag: Tree[][];
}

/** Breiman's random forest on vectors of targets, with scikit-learn's defaults for a classifier. */
export function fitForest(
  rows: readonly number[][],
  targets: readonly number[][],
  settings: ForestSettings,
): FittedForest {
  const featureCount = rows[0].length;
  const { featuresPerSplit = Math.floor(Math.sqrt(featureCount)), fewestInLeaf = 1, bootstrap = true } = settings;
  const random = seededRandom(settings.seed);
  const grower = new TreeGrower(rows, targets, { featuresPerSplit, fewestInLeaf }, random);
  const outOfBag = rows.map((): Tree[] => []);
  const gains = times(featureCount, () => 0);
  const trees = times(settings.trees ?? 100, () => {
    const weights = new Float64Array(rows.length);
    for (let draw = 0; draw < rows.length; draw++) {
      const row = bootstrap ? Math.floor(random() * rows.length) : draw;
      weights[row] += settings.rowWeights?.[row] ?? 1;
    }
    const tree = grower.grow(weights);
    for (let row = 0; row < rows.length; row++) if (weights[row] === 0) outOfBag[row].push(tree);
    const gained = sum(grower.gains) || 1;
    for (let feature = 0; feature < featureCount; feature++) gains[feature] += grower.gains[feature] / gained;
    return tree;
  });
  const importances = gains.map((gain) => gain / (sum(gains) || 1));
  return { forest: { outputs: targets[0].length, trees, importances }, outOfBag };
}

/** Moves the rows that go left to the front, without branching, and gives where the others start. */
function partitionRows(order: Int32Array, start: number, end: number, column: Float64Array, threshold: number): number {
  let middle = start;
  for (let i = start; i < end; i++) {
    const row = order[i];
    order[i] = order[middle];
    order[middle] = row;
    middle += +(column[row] <= threshold);
  }
  return middle;
}

/** The mean of the trees' outputs for each row. All rows go down a tree together, so each node is read once. */
export function predictRows({ outputs, trees }: Omit<Forest, 'importances'>, rows: readonly number[][]): number[][] {
  const columns = rows[0].map((_, feature) => {
    const column = new Float64Array(rows.length);
    for (let row = 0; row < rows.length; row++) column[row] = rows[row][feature];
    return column;
  });
  const order = new Int32Array(rows.length).map((_, row) => row);
  const totals = new Float64Array(rows.length * outputs);

  function descend(tree: Tree, node: number, start: number, end: number): void {
    if (start === end) return;
    if (tree.feature[node] >= 0) {
      const middle = partitionRows(order, start, end, columns[tree.feature[node]], tree.threshold[node]);
      descend(tree, tree.next[node], start, middle);
      descend(tree, tree.next[node] + 1, middle, end);
      return;
    }
    for (let k = 0; k < outputs; k++) {
      const value = tree.values[tree.next[node] + k];
      if (value !== 0) for (let i = start; i < end; i++) totals[order[i] * outputs + k] += value;
    }
  }

  for (const tree of trees) descend(tree, 0, 0, rows.length);
  return rows.map((_, row) => times(outputs, (k) => totals[row * outputs + k] / trees.length));
}

/** Weights that give every class the same total, raised to `power` for a gentler balance. */
export function balancedWeights(labels: readonly number[], power = 1): number[] {
  const counts = new Map<number, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return labels.map((label) => (labels.length / (counts.size * (counts.get(label) ?? 1))) ** power);
}

/** Labels are 0 to `classes` - 1. The forest's outputs are their probabilities. */
export function fitClassForest(
  rows: readonly number[][],
  labels: readonly number[],
  classes: number,
  settings: ForestSettings,
): FittedForest {
  return fitForest(
    rows,
    labels.map((label) => times(classes, (k) => (k === label ? 1 : 0))),
    settings,
  );
}

export function outOfBagAccuracy(
  { forest, outOfBag }: FittedForest,
  rows: readonly number[][],
  labels: readonly number[],
): number {
  const isRight = (row: number[], i: number) =>
    indexOfMax(predictRows({ outputs: forest.outputs, trees: outOfBag[i] }, [row])[0]) === labels[i];
  return rows.filter(isRight).length / rows.length;
}
