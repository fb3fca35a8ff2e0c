import type { Random } from '../random';

/** A fitted tree as flat arrays. Node 0 is the root, and a split's right child follows its left. */
export interface Tree {
  /** The feature that each node splits on, or -1 at a leaf. */
  feature: number[];
  threshold: number[];
  /** At a split, its left child. At a leaf, where its outputs start in `values`. */
  next: number[];
  values: number[];
}

/** One feature's values in rising order, so that no node has to sort. */
interface SortedFeature {
  values: Float64Array;
  rowAtRank: Int32Array;
  rankOfRow: Int32Array;
}

export interface TreeSettings {
  featuresPerSplit: number;
  fewestInLeaf: number;
}

function sortFeature(rows: readonly number[][], feature: number): SortedFeature {
  const column = Float64Array.from(rows, (row) => row[feature]);
  const rowAtRank = new Int32Array(rows.length).map((_, row) => row).sort((a, b) => column[a] - column[b]);
  const rankOfRow = new Int32Array(rows.length);
  for (let rank = 0; rank < rows.length; rank++) rankOfRow[rowAtRank[rank]] = rank;
  return { values: column.sort(), rowAtRank, rankOfRow };
}

export function leafOf({ feature, threshold, next }: Tree, row: readonly number[]): number {
  let node = 0;
  while (feature[node] >= 0) node = next[node] + (row[feature[node]] <= threshold[node] ? 0 : 1);
  return next[node];
}

/**
 * Grows CART trees that minimise the squared error of a vector of targets. With one-hot targets that error is
 * the Gini impurity, so one grower serves both classes and scores. It lives for one forest, to reuse its buffers.
 */
export class TreeGrower {
  /** The impurity that each feature removed in the last tree. */
  readonly gains: Float64Array;
  private readonly features: SortedFeature[];
  private readonly outputs: number;
  private readonly targets: Float64Array;
  private readonly featureOrder: number[];
  private readonly rankBits: Int32Array;
  private readonly members: Int32Array;
  private readonly totals: Float64Array;
  private readonly leftTotals: Float64Array;
  private weights: Float64Array = new Float64Array();
  private totalWeight = 0;
  private best = { purity: 0, feature: -1, lastLeftRank: 0, threshold: 0 };

  constructor(
    rows: readonly number[][],
    targets: readonly number[][],
    private readonly settings: TreeSettings,
    private readonly random: Random,
  ) {
    this.features = rows[0].map((_, feature) => sortFeature(rows, feature));
    this.featureOrder = rows[0].map((_, feature) => feature);
    this.outputs = targets[0].length;
    this.targets = Float64Array.from(targets.flat());
    this.gains = new Float64Array(this.features.length);
    this.rankBits = new Int32Array((rows.length + 31) >> 5);
    this.members = new Int32Array(rows.length);
    this.totals = new Float64Array(this.outputs);
    this.leftTotals = new Float64Array(this.outputs);
  }

  /** Rows of weight zero take no part. */
  grow(weights: Float64Array): Tree {
    this.weights = weights;
    this.gains.fill(0);
    let count = 0;
    for (let row = 0; row < weights.length; row++) if (weights[row] > 0) this.members[count++] = row;
    const tree: Tree = { feature: [], threshold: [], next: [], values: [] };
    const [starts, ends] = [[0], [count]];
    for (let node = 0; node < starts.length; node++) {
      const isSplit = this.findSplit(starts[node], ends[node]);
      tree.feature.push(this.best.feature);
      tree.threshold.push(isSplit ? this.best.threshold : 0);
      tree.next.push(isSplit ? starts.length : tree.values.length);
      if (isSplit) {
        const middle = this.partition(starts[node], ends[node]);
        starts.push(starts[node], middle);
        ends.push(middle, ends[node]);
      } else {
        for (let k = 0; k < this.outputs; k++) tree.values.push(this.totals[k] / this.totalWeight);
      }
    }
    return tree;
  }

  /** Totals a node's targets, and gives their weighted sum of squares. */
  private total(start: number, end: number): number {
    const { members, weights, targets, totals, outputs } = this;
    let squares = 0;
    this.totalWeight = 0;
    for (let k = 0; k < outputs; k++) totals[k] = 0;
    for (let i = start; i < end; i++) {
      const weight = weights[members[i]];
      this.totalWeight += weight;
      for (let k = 0, at = members[i] * outputs; k < outputs; k++, at++) {
        totals[k] += weight * targets[at];
        squares += weight * targets[at] * targets[at];
      }
    }
    return squares;
  }

  private findSplit(start: number, end: number): boolean {
    const { best, featureOrder: order, settings } = this;
    const squares = this.total(start, end);
    let purity = 0;
    for (let k = 0; k < this.outputs; k++) purity += this.totals[k] ** 2 / this.totalWeight;
    best.feature = -1;
    best.purity = -1;
    if (squares - purity < 1e-9 * squares || squares === 0 || end - start < 2 * settings.fewestInLeaf) return false;
    // As in scikit-learn, more features are drawn when those drawn so far offer no split at all.
    for (let i = 0; i < order.length && (i < settings.featuresPerSplit || best.feature < 0); i++) {
      const drawn = i + Math.floor(this.random() * (order.length - i));
      const feature = order[drawn];
      order[drawn] = order[i];
      order[i] = feature;
      this.scanFeature(feature, start, end);
    }
    if (best.feature >= 0) this.gains[best.feature] += best.purity - purity;
    return best.feature >= 0;
  }

  /** Visits the node's rows in the feature's order, by setting one bit a rank and reading the bits back. */
  private scanFeature(feature: number, start: number, end: number): void {
    const { members, weights, targets, totals, leftTotals, outputs, rankBits, best, totalWeight } = this;
    const { values, rowAtRank, rankOfRow } = this.features[feature];
    const { fewestInLeaf } = this.settings;
    for (let i = start; i < end; i++) rankBits[rankOfRow[members[i]] >> 5] |= 1 << rankOfRow[members[i]];
    for (let k = 0; k < outputs; k++) leftTotals[k] = 0;
    let leftWeight = 0;
    let previous = 0;
    for (let word = 0, onLeft = 0; onLeft < end - start; word++) {
      for (let bits = rankBits[word]; bits !== 0; bits &= bits - 1, onLeft++) {
        const rank = (word << 5) + 31 - Math.clz32(bits & -bits);
        const row = rowAtRank[rank];
        const weight = weights[row];
        let leftSquares = 0;
        let rightSquares = 0;
        for (let k = 0; k < outputs; k++) {
          const left = leftTotals[k];
          leftSquares += left * left;
          rightSquares += (totals[k] - left) * (totals[k] - left);
          leftTotals[k] = left + weight * targets[row * outputs + k];
        }
        const canSplit = onLeft >= fewestInLeaf && end - start - onLeft >= fewestInLeaf;
        const purity = canSplit ? leftSquares / leftWeight + rightSquares / (totalWeight - leftWeight) : -1;
        if (purity > best.purity && values[rank] > values[previous]) {
          best.purity = purity;
          best.feature = feature;
          best.lastLeftRank = previous;
          best.threshold = (values[previous] + values[rank]) / 2;
        }
        leftWeight += weight;
        previous = rank;
      }
      rankBits[word] = 0;
    }
  }

  /** Moves the rows that go left to the front, and gives where the others start. */
  private partition(start: number, end: number): number {
    const { members, best } = this;
    const { rankOfRow } = this.features[best.feature];
    let middle = start;
    for (let i = start; i < end; i++) {
      const row = members[i];
      if (rankOfRow[row] > best.lastLeftRank) continue;
      members[i] = members[middle];
      members[middle++] = row;
    }
    return middle;
  }
}
