import path from 'node:path';
import { LycoError } from '@/contract/errors';
import type { Score } from '@/contract/lot-findings';
import { reasonSchema } from '@/contract/lot-history';
import { validate } from '@/contract/validate';
import { RIPENESS } from '@/core/colour/ripeness';
import { NOTES } from '@/core/shape/notes';
import { blindPicture } from '../../engine/services/desk/blind-picture';
import { addRepeat, previewRepeat, repeatBetween, withdrawRepeat } from '../../engine/services/desk/repeats';
import { blindFruit, listRescorings, rescore, startRescoring } from '../../engine/services/desk/rescoring';
import { found } from '../../engine/store/database';
import {
  type DeskOptions,
  lotIdOf,
  makeEmptyFolder,
  openLotAtDesk,
  personAtDesk,
  personWithPin,
  print,
  writeOutput,
} from './desk';
import { repeatText, rescoringText } from './show-lot';

export async function start(code: string, options: DeskOptions & { out: string; count: number }): Promise<void> {
  const { store, lotId } = openLotAtDesk(code, options);
  const by = personAtDesk(store, options);
  await makeEmptyFolder(options.out);
  const sample = blindFruit(store, startRescoring(store, lotId, options.count, by));
  for (const [index, { id }] of sample.entries()) {
    await writeOutput(path.join(options.out, `${index + 1}.jpg`), await blindPicture(store, id));
  }
  console.log(`Wrote ${sample.length} photos to ${options.out}. Give your scores with “lyco rescore enter”.`);
}

function scoreOf(text: string, sample: { id: string }[]): Score & { fruitId: string } {
  const [photo, noteText, stageText, ...rest] = text.toLowerCase().split(':');
  const note = noteText === '-' ? null : NOTES.find((each) => String(each) === noteText);
  const ripeness = stageText === '-' ? null : RIPENESS.find((each) => each === stageText);
  const fruit = /^\d+$/.test(photo) ? sample[Number(photo) - 1] : undefined;
  if (fruit && note !== undefined && ripeness !== undefined && !rest.length)
    return { fruitId: fruit.id, note, ripeness };
  throw new LycoError(
    'bad-input',
    `“${text}” is no score. Give a photo from 1 to ${sample.length}, a note from 1 to 5, and ${RIPENESS.join(', ')}; or - for what you cannot tell.`,
  );
}

export function enter(code: string, texts: string[], options: DeskOptions): void {
  const { store, lotId } = openLotAtDesk(code, options);
  const by = personAtDesk(store, options);
  const open = listRescorings(store, lotId).findLast(({ result, madeBy }) => !result && madeBy === by);
  if (!open) throw new LycoError('not-found', `${by} has no unfinished rescoring of lot ${code}.`);
  const sample = blindFruit(store, open.id);
  rescore(
    store,
    open.id,
    texts.map((text) => scoreOf(text, sample)),
  );
  const now = listRescorings(store, lotId).find(({ id }) => id === open.id);
  process.stdout.write(rescoringText(found(now, 'rescoring')));
}

type RepeatOptions = DeskOptions & { first: number; apply?: boolean; withdraw?: string };

export async function repeat(code: string, second: string, options: RepeatOptions): Promise<void> {
  const { store, lotId } = openLotAtDesk(code, options);
  const query = { lotId, otherLotId: lotIdOf(store, second, options), first: options.first };
  if (options.withdraw !== undefined) {
    const [id, reason] = [found(repeatBetween(store, query), 'repeat'), validate(reasonSchema, options.withdraw)];
    withdrawRepeat(store, id, { by: await personWithPin(store, options), reason });
    return console.log('The repeat is withdrawn. It stays in the lot’s log.');
  }
  const result = previewRepeat(store, query);
  if (options.apply) addRepeat(store, query, personAtDesk(store, options));
  const outcome = options.apply ? 'It is now in the lot’s report.' : 'To put it in the lot’s report, add --apply.';
  print(options, result, () => `${repeatText(result)}${outcome}\n`);
}
