import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { DEFAULT_FOREST_FILE, parseForest } from './forest-file';

const text = readFileSync(DEFAULT_FOREST_FILE, 'utf8');
const withChanges = (changes: object) => JSON.stringify({ ...JSON.parse(text), ...changes });
const withTree = (tree: object) =>
  withChanges({ trees: [{ feature: [0, -1, -1], threshold: [0, 0, 0], next: [1, 0, 1], values: [2, 4], ...tree }] });

it('the default forest has 100 trees and no breeder’s labels', () => {
  const forest = parseForest(text, 'default');
  expect([forest.trees.length, forest.labelledFruit]).toEqual([100, 0]);
  expect(parseForest(withTree({}), 'small').trees).toHaveLength(1);
});

it.each([
  ['a cut-off file', text.slice(0, 5000)],
  ['other features', withChanges({ features: ['a'] })],
  ['a later format', withChanges({ format: 2 })],
  ['a loop', withTree({ next: [0, 0, 1] })],
  ['an unknown feature', withTree({ feature: [999, -1, -1] })],
  ['a leaf without a value', withTree({ next: [1, 0, 7] })],
  ['a score off the scale', withTree({ values: [2, 9] })],
])('refuses %s by name', (_what, broken) => {
  expect(() => parseForest(broken, 'mine.json')).toThrow('Forest "mine.json" is refused');
});
