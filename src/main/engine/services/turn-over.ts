import { LycoError } from '@/contract/errors';
import type { StoredFruit } from '@/contract/lots';
import { mergeViews } from '@/core/colour/skin';
import { boxCentre, longerSide } from '@/core/geometry/box';
import { distance } from '@/core/geometry/outline';
import type { GradedFruit } from '@/core/grading/fruit';
import { judgedAgain } from '@/core/grading/given-stage';
import { candidatesOf, pairUp } from '@/core/tracking/pair-up';
import { getCapture, type NewCapture, saveSecondView } from '../store/captures';
import { readSettings } from '../store/settings';
import { type StoredSetup, setupOfFruit } from '../store/setups';
import type { Store } from '../store/store';
import { firstIdOf, lastCaptureId } from '../store/trays';
import { fruitOfTray } from './mending';

/** A turned fruit lies within this share of its size from where it was. */
const FURTHEST_MOVE = 0.6;

function withOtherSide(fruit: StoredFruit, other: GradedFruit, { specification }: StoredSetup): StoredFruit {
  if (!fruit.colour.value || !other.colour.value || fruit.cutOff || other.cutOff) return fruit;
  const merged = { ...fruit, views: 2, colour: { value: mergeViews(fruit.colour.value, other.colour.value) } } as const;
  return judgedAgain(merged, specification);
}

/** The stored fruit that lay where each turned one now does. */
function firstSides(stored: StoredFruit[], turned: GradedFruit[]): StoredFruit[] {
  const costOf = (a: StoredFruit, b: GradedFruit) =>
    distance(boxCentre(a.box), boxCentre(b.box)) / longerSide(a.box) / FURTHEST_MOVE;
  const pairs = pairUp(candidatesOf(stored, turned, costOf));
  const lost = stored.find((fruit) => ![...pairs.values()].includes(fruit));
  if (!lost) return turned.flatMap((fruit) => pairs.get(fruit) ?? []);
  throw new LycoError(
    'bad-input',
    `Fruit ${lost.position} is no longer where it was. Turn each fruit over in its place.`,
  );
}

/** Merges the colour of a tray that has been turned over with that of the lot's last tray. Gives each fruit's first id. */
export async function mergeSecondView(store: Store, second: NewCapture): Promise<string[]> {
  const lastId = lastCaptureId(store, second.source === 'simulator', second.lotId);
  if (!lastId) throw new LycoError('not-found', 'This lot has no tray to turn over yet.');
  const [first, stored] = [getCapture(store, lastId), fruitOfTray(store, lastId)];
  if (first.secondPhotoSha256) throw new LycoError('already-saved', 'The last tray already has both its sides.');
  if (
    first.sourceName !== second.sourceName ||
    first.calibrationId !== second.calibrationId ||
    stored.length !== second.fruits.length
  ) {
    throw new LycoError(
      'bad-input',
      `The last tray had ${stored.length} fruit. Show the same ones, to the same camera, turned over in their places.`,
    );
  }
  const turned = second.fruits.map(({ fruit }) => fruit);
  const setup = setupOfFruit(store, stored[0]);
  const merged = firstSides(stored, turned).map((fruit, i) => withOtherSide(fruit, turned[i], setup));
  await saveSecondView(store, second.photo, merged, readSettings(store).operator);
  return merged.map(({ id }) => firstIdOf(store, id));
}
