import { least } from 'd3-array';
import { LycoError } from '@/contract/errors';
import type { StoredFruit } from '@/contract/lots';
import { mergeViews } from '@/core/colour/skin';
import { boxCentre, longerSide } from '@/core/geometry/box';
import { distance } from '@/core/geometry/outline';
import type { GradedFruit } from '@/core/grading/fruit';
import { judge, stagesOf } from '@/core/grading/grade';
import { capturesOfLot, type NewCapture, saveSecondView } from '../store/captures';
import { found } from '../store/database';
import { fruitOfCapture } from '../store/fruit';
import { type StoredSetup, setupOfFruit } from '../store/setups';
import type { Store } from '../store/store';

/** A turned fruit lies within this share of its size from where it was. */
const FURTHEST_MOVE = 0.6;

function withOtherSide(fruit: StoredFruit, turned: GradedFruit[], { specification }: StoredSetup): StoredFruit {
  const gap = ({ box }: GradedFruit) => distance(boxCentre(box), boxCentre(fruit.box));
  const other = least(turned, gap);
  if (!other || gap(other) > FURTHEST_MOVE * longerSide(fruit.box)) {
    throw new LycoError(
      'bad-input',
      `Fruit ${fruit.position} is no longer where it was. Turn each fruit over in its place.`,
    );
  }
  if (!fruit.colour.value || !other.colour.value || fruit.cutOff || other.cutOff) return fruit;

  const merged = { ...fruit, views: 2, colour: { value: mergeViews(fruit.colour.value, other.colour.value) } } as const;
  const staged = { ...merged, ...stagesOf(merged, specification) };
  return { ...staged, conformity: judge(staged, specification) };
}

/** Merges the colour of a tray that has been turned over with that of the lot's last capture, and gives its id. */
export async function mergeSecondView(store: Store, second: NewCapture): Promise<string> {
  const first = found(capturesOfLot(store, second.lotId).at(-1), 'capture to turn over');
  const fruits = fruitOfCapture(store, first.id);
  if (first.secondPhotoSha256) throw new LycoError('already-saved', 'The last capture already has both its sides.');
  if (
    first.sourceName !== second.sourceName ||
    first.calibrationId !== second.calibrationId ||
    fruits.length !== second.fruits.length
  ) {
    throw new LycoError(
      'bad-input',
      `The last capture had ${fruits.length} fruit. Show the same ones, to the same camera, turned over in their places.`,
    );
  }
  const turned = second.fruits.map(({ fruit }) => fruit);
  const setup = setupOfFruit(store, fruits[0]);
  await saveSecondView(
    store,
    first.id,
    second.photo,
    fruits.map((fruit) => withOtherSide(fruit, turned, setup)),
  );
  return first.id;
}
