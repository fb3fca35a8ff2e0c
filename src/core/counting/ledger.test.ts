import { expect, it } from 'vitest';
import type { Lab } from '../colour/lab';
import { times } from '../numbers';
import { between, seededRandom } from '../random';
import { type Entry, type Interval, type Present, recognise } from './ledger';

const random = seededRandom(2);
const [RED, GREEN]: Lab[] = [
  [42, 50, 35],
  [60, -20, 40],
];
const WATCHED: Interval = { wasWatched: true, wasCleared: false, left: [] };

/** Red fruit of one lot, which differ by a few percent in size and outline. */
function fruitAt(cup: number): Present {
  const [radius, oval, phase] = [between(random, 62, 70), between(random, 0.02, 0.1), between(random, 0, 3)];
  const radii = times(24, (i) => radius * (1 + oval * Math.cos(phase + (i * Math.PI) / 6)));
  return { centre: [200 + 200 * (cup % 4), 150 + 200 * Math.floor(cup / 4)], radii, colour: RED, isPartial: false };
}

const tray = times(12, fruitAt);
const entriesOf = (fruit: Present[], changes: Partial<Entry> = {}): Entry[] =>
  fruit.map((each, i) => ({ ...each, fruitId: `${i}`, needsAttention: false, absences: 0, ...(i ? {} : changes) }));
const shifted = (fruit: Present, dx: number, dy = 0): Present => ({
  ...fruit,
  centre: [fruit.centre[0] + dx, fruit.centre[1] + dy],
});
const countNew = (entries: Entry[], present: Present[], interval: Partial<Interval> = {}) =>
  recognise(entries, present, { ...WATCHED, ...interval }).entries.filter((entry) => !entry).length;
const [first, ...others] = tray;
const stoodUp = { ...first, radii: first.radii.map(() => Math.min(...first.radii)), colour: [50, 35, 45] as Lab };

it.each([
  ['the same tray after a restart', entriesOf(tray), tray, { wasWatched: false }, 0],
  ['a tray shifted by a whole cup', entriesOf(tray), tray.map((each) => shifted(each, 200)), {}, 0],
  ['three more fruit', entriesOf(tray.slice(0, 9)), tray, {}, 3],
  ['a fruit moved across the tray', entriesOf(tray), [shifted(first, 800, 100), ...others], {}, 0],
  ['a ringed fruit turned to another side', entriesOf(tray, { needsAttention: true }), [stoodUp, ...others], {}, 0],
  [
    'a tray of ringed fruit, all turned at once',
    entriesOf(tray).map((entry) => ({ ...entry, needsAttention: true })),
    tray.map((each) => ({ ...stoodUp, centre: each.centre, radii: each.radii.map(() => Math.min(...each.radii)) })),
    {},
    0,
  ],
  ['a red fruit swapped for a green one', entriesOf(tray), [{ ...first, colour: GREEN }, ...others], {}, 1],
  ['a like fruit in a place that was seen empty', entriesOf(tray, { absences: 1 }), [fruitAt(0), ...others], {}, 1],
  ['a fruit that one scene missed', entriesOf(tray, { absences: 1 }), tray, {}, 0],
  ['a lone fruit that was turned', entriesOf([first]), [shifted(first, 60)], {}, 0],
  ['a lone fruit on a pan that was seen empty', entriesOf([first]), [first], { wasCleared: true }, 1],
  ['a tray that pushed out all but one', entriesOf(tray), times(12, fruitAt), { left: times(11, String) }, 12],
])('%s', (_name, entries, present, interval, expected) => {
  expect(countNew(entries, present, interval)).toBe(expected);
});

it('takes no new tray of like fruit in the same cups for the last one', () => {
  const counts = times(200, () => countNew(entriesOf(times(12, fruitAt)), times(12, fruitAt), { wasWatched: false }));
  expect(counts.filter((count) => count !== 12)).toEqual([]);
});
