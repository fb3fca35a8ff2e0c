import { LycoError } from '@/contract/errors';
import type { Author } from '@/contract/lot-history';
import type { Capture, StoredFruit } from '@/contract/lots';
import type { Ripeness } from '@/core/colour/ripeness';
import { judgedAgain } from '@/core/grading/given-stage';
import { gradeFruit } from '@/core/grading/grade';
import { flipped } from '@/core/pose/pose';
import type { Note } from '@/core/shape/notes';
import type { LoadedForest } from '../../shape/forest-file';
import { getCapture, setCaptureUndone } from '../../store/captures';
import { type Change, getFruit, saveCorrected } from '../../store/fruit';
import { recordLotEvent } from '../../store/lot-events';
import { readSettings } from '../../store/settings';
import { setupOfFruit } from '../../store/setups';
import { refuseSignedLot } from '../../store/signed-lots';
import type { Store } from '../../store/store';

/** At the bench and on the Teach screen nobody is asked who they are, or why. */
function atTheBench(store: Store): Author {
  const { operator, qaPerson } = readSettings(store);
  return { by: operator ?? qaPerson };
}

function saveJudged(store: Store, change: Change, fruit: StoredFruit, forestSha256?: string): StoredFruit {
  return saveCorrected(store, change, judgedAgain(fruit, setupOfFruit(store, fruit).specification), forestSha256);
}

/** A note given to the other end no longer holds, and neither does a shoulder measured there. */
export function flipFruit(store: Store, forest: LoadedForest, id: string, author = atTheBench(store)): StoredFruit {
  const fruit = getFruit(store, id);
  const colour = fruit.colour.value ? { value: { ...fruit.colour.value, greenShoulder: undefined } } : fruit.colour;
  const turned = { ...fruit, colour, pose: flipped(fruit.pose), givenNote: null };
  const graded = gradeFruit(turned, setupOfFruit(store, fruit), forest);
  return saveJudged(store, { kind: 'flip', ...author }, graded, forest.sha256);
}

export function giveNote(store: Store, id: string, givenNote: Note | null, author = atTheBench(store)): StoredFruit {
  const fruit = getFruit(store, id);
  if (!fruit.blossomEnd) {
    throw new LycoError('bad-input', 'The blossom end of this fruit was not measured, so it cannot take a note.');
  }
  if (givenNote === fruit.givenNote) return fruit;
  return saveJudged(store, { kind: 'note', ...author }, { ...fruit, givenNote });
}

export function giveRipeness(
  store: Store,
  id: string,
  given: Ripeness | null,
  author = atTheBench(store),
): StoredFruit {
  const fruit = getFruit(store, id);
  if (!fruit.colour.value) {
    throw new LycoError('bad-input', 'The colour of this fruit was not measured, so it cannot take a stage.');
  }
  if (given === fruit.givenRipeness) return fruit;
  return saveJudged(store, { kind: 'ripeness', ...author }, { ...fruit, givenRipeness: given });
}

/** Takes a picture's fruit out of their lot, or puts them back, under a name. */
export function takeOutCapture(store: Store, captureId: string, isOut: boolean, author = atTheBench(store)): Capture {
  const change = store.db.transaction(() => {
    const capture = getCapture(store, captureId);
    if (!!capture.undoneAt === isOut) return capture;
    refuseSignedLot(store, capture.lotId);
    recordLotEvent(store, capture.lotId, author, { kind: isOut ? 'undo' : 'redo', captureId });
    return setCaptureUndone(store, captureId, isOut);
  });
  return change.immediate();
}

/** For what must stand under a person's name. */
export function named(person: string | null | undefined): string {
  if (person) return person;
  throw new LycoError('nobody-named', 'Name the QA person who does this.');
}
