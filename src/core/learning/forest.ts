import { indexOfMax, sum, times } from '../numbers';
import { seededRandom } from '../random';
import { leafOf, type Tree, TreeGrower, type TreeSettings } from './tree';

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

/** The mean of the trees' outputs for each row. Tree by tree, so that each stays in the cache. */
export function predictRows({ outputs, trees }: Omit<Forest, 'importances'>, rows: readonly number[][]): number[][] {
  const totals = new Float64Array(rows.length * outputs);
  for (const tree of trees) {
    for (let row = 0; row < rows.length; row++) {
      const leaf = leafOf(tree, rows[row]);
      for (let k = 0; k < outputs; k++) totals[row * outputs + k] += tree.values[leaf + k];
    }
  }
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
