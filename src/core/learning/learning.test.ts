import { describe, expect, it } from 'vitest';
import { golden } from '../../../test/support/photos';
import { mean, times } from '../numbers';
import { seededRandom } from '../random';
import { crossValidate, groupedFolds, stratifiedFolds } from './folds';
import { balancedWeights, fitClassForest, fitForest, outOfBagAccuracy, predictRows } from './forest';
import { fitLinearSvm, linearDecisions, predictLinear } from './linear-svm';
import { fitLogistic } from './logistic';
import { mcNemar, mcNemarP } from './mcnemar';
import { scorePredictions } from './metrics';
import { fitPca, project } from './pca';
import { fitPolynomialSvm, pairDecisions, predictPolynomial } from './polynomial-svm';

const sklearn = golden('sklearn');
const { rows, labels, tests }: { rows: number[][]; labels: number[]; tests: number[][] } = sklearn;

type Numbers = (number | null | number[])[];

function differences(actual: Numbers, expected: Numbers): number[] {
  const [ours, theirs] = [actual.flat(), expected.flat()];
  expect(ours).toHaveLength(theirs.length);
  return ours.map((value, i) => Math.abs((value ?? 0) - (theirs[i] ?? 0)));
}

function expectWithin(tolerance: number, actual: Numbers, expected: Numbers) {
  expect(Math.max(...differences(actual, expected))).toBeLessThan(tolerance);
}

describe('against scikit-learn', () => {
  const oneTree = {
    seed: 1,
    trees: 1,
    bootstrap: false,
    featuresPerSplit: 9,
    fewestInLeaf: 24,
    rowWeights: balancedWeights(labels),
  };

  it('balances class weights', () => expectWithin(1e-12, oneTree.rowWeights, sklearn.tree.weights));

  it('grows the same weighted Gini tree', () => {
    const { forest } = fitClassForest(rows, labels, 5, oneTree);
    expectWithin(1e-9, predictRows(forest, rows), sklearn.tree.probabilities);
    expectWithin(1e-9, forest.importances, sklearn.tree.importances);
  });

  it('grows the same regression tree', () => {
    const { forest } = fitForest(
      rows,
      labels.map((label) => [label]),
      oneTree,
    );
    expectWithin(1e-9, predictRows(forest, rows), sklearn.tree.scores);
  });

  it('tends to the same forest', () => {
    const fitted = fitClassForest(rows, labels, 5, { seed: 1, trees: 3000 });
    expect(mean(differences(predictRows(fitted.forest, tests), sklearn.forest.probabilities))).toBeLessThan(0.008);
    expectWithin(0.005, fitted.forest.importances, sklearn.forest.importances);
    expectWithin(0.02, [outOfBagAccuracy(fitted, rows, labels)], [sklearn.forest.outOfBag]);
  });

  it('solves the same linear SVM', () => {
    const svm = fitLinearSvm(rows, labels, 5, 5);
    expectWithin(
      1e-3,
      tests.map((row) => linearDecisions(svm, row)),
      sklearn.svm.linear.decisions,
    );
    expect(tests.map((row) => predictLinear(svm, row))).toEqual(sklearn.svm.linear.labels);
  });

  it('solves the same polynomial SVM', () => {
    const svm = fitPolynomialSvm(rows, labels, 5, 5);
    expectWithin(
      0.01,
      tests.map((row) => pairDecisions(svm, row)),
      sklearn.svm.polynomial.decisions,
    );
    expect(tests.map((row) => predictPolynomial(svm, row))).toEqual(sklearn.svm.polynomial.labels);
  });

  it('finds the same principal components, by variance kept or by count', () => {
    const pca = fitPca(rows, 0.99);
    expectWithin(1e-9, pca.varianceShares, sklearn.pca.varianceShares);
    expectWithin(
      1e-9,
      tests.slice(0, 10).map((row) => project(pca, row)),
      sklearn.pca.projected,
    );
    expect(fitPca(rows, 2).components).toEqual(pca.components.slice(0, 2));
  });

  it('calibrates alike', () => {
    const { slope, intercept } = fitLogistic(
      rows.map(([x]) => x),
      labels.map((label) => label > 2),
    );
    expectWithin(1e-4, [slope, intercept], [sklearn.platt.slope, sklearn.platt.intercept]);
  });

  it('scores alike', () => {
    const expected = sklearn.scores;
    const scores = scorePredictions(sklearn.truth, expected.predicted, 5);
    expect(scores.confusion).toEqual(expected.confusion);
    for (const name of ['accuracy', 'withinOne', 'kappa'] as const)
      expect(scores[name]).toBeCloseTo(expected[name], 12);
    for (const name of ['precision', 'recall', 'f1'] as const)
      expectWithin(
        1e-12,
        scores.classes.map((each) => each[name]),
        expected[name],
      );
  });
});

describe('a forest', () => {
  it('repeats with its seed and differs with another', () => {
    const grow = (seed: number) => fitClassForest(rows, labels, 5, { seed, trees: 3 }).forest;
    expect(grow(4)).toEqual(grow(4));
    expect(grow(4)).not.toEqual(grow(5));
  });

  it('draws features at every split, and not once a tree', () => {
    const [tree] = fitClassForest(rows, labels, 5, { seed: 1, trees: 1, featuresPerSplit: 1 }).forest.trees;
    expect(new Set(tree.feature.filter((feature) => feature >= 0)).size).toBe(9);
  });

  it('gives the mix of labels where rows cannot be told apart', () => {
    const { forest } = fitClassForest([[1], [1], [1], [1]], [0, 0, 0, 1], 2, { seed: 1, bootstrap: false });
    expect(predictRows(forest, [[1]])).toEqual([[0.75, 0.25]]);
  });
});

describe('McNemar’s test', () => {
  it.each([
    [2, 20, '0.00012'],
    [12, 0, '0.00049'],
    [13, 5, '0.096'],
    [32, 2, '6.94e-8'],
    [31, 5, '0.0000129'],
    [7, 11, '0.48'],
  ])('reproduces the shape paper’s Table 4 from %i and %i', (first, second, printed) => {
    const digits = printed.replace(/e.*|^0\.0*|\./g, '').length;
    expect(mcNemarP(first, second).toPrecision(digits)).toBe(printed);
  });

  it.each<number[]>(sklearn.mcNemar)('agrees with SciPy on %i and %i', (first, second, p) => {
    expect(mcNemarP(first, second)).toBeCloseTo(p, 9);
  });

  it('counts only the cases that one classifier alone got right', () => {
    expect(mcNemar([0, 0, 0, 0, 0], [0, 0, 0, 1, 1], [0, 1, 1, 0, 2])).toMatchObject({ firstOnly: 2, secondOnly: 1 });
  });
});

describe('validation', () => {
  it('spreads each class evenly over stratified folds', () => {
    const folds = stratifiedFolds(labels, 5, seededRandom(1));
    for (let label = 0; label < 5; label++) {
      const counts = times(5, (fold) => labels.filter((each, i) => each === label && folds[i] === fold).length);
      expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(1);
    }
  });

  it('never trains on the lot that it tests', () => {
    const lots = times(100, (i) => `lot ${Math.floor(Math.sqrt(i))}`);
    const folds = groupedFolds(lots, 4);
    expect(new Set(folds).size).toBe(4);
    expect(crossValidate(lots, folds, (training) => (lot) => training.includes(lot))).toEqual(lots.map(() => false));
  });

  it('says that a score is undefined, and not zero, when there is nothing to divide by', () => {
    const scores = scorePredictions([0, 0], [0, 0], 2);
    expect(scores.kappa).toBeNull();
    expect(scores.classes[1]).toEqual({ support: 0, precision: null, recall: null, f1: null });
  });
});
