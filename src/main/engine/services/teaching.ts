import { LycoError } from '@/contract/errors';
import type { StoredFruit } from '@/contract/lots';
import type { ForestRecord, TeachingState } from '@/contract/teaching';
import { gradeFruit, judge } from '@/core/grading/grade';
import { flipped } from '@/core/pose/pose';
import type { Note } from '@/core/shape/notes';
import { found } from '../store/database';
import { adoptedSha256, listForests, saveForest } from '../store/forests';
import { getFruit, saveCorrected } from '../store/fruit';
import { setupOfFruit } from '../store/setups';
import type { Store } from '../store/store';
import type { Jobs } from '../workers/job-worker';
import { startWorker } from '../workers/worker-rpc';
import { stationLabels, teachableFruit } from './labels';
import type { Station } from './station';

/** A note given to the other end no longer holds, and neither does a shoulder measured there. */
export async function flipFruit(station: Station, id: string): Promise<StoredFruit> {
  const forest = await station.forest();
  const fruit = getFruit(station.store, id);
  const colour = fruit.colour.value ? { value: { ...fruit.colour.value, greenShoulder: undefined } } : fruit.colour;
  const turned = { ...fruit, colour, pose: flipped(fruit.pose), givenNote: null };
  return saveCorrected(
    station.store,
    { kind: 'flip', by: null },
    gradeFruit(turned, setupOfFruit(station.store, fruit), forest),
    forest.sha256,
  );
}

export function giveNote(store: Store, id: string, givenNote: Note | null): StoredFruit {
  const fruit = { ...getFruit(store, id), givenNote };
  if (!fruit.blossomEnd) {
    throw new LycoError('bad-input', 'The blossom end of this fruit was not measured, so it cannot take a note.');
  }
  return saveCorrected(
    store,
    { kind: 'note', by: null },
    { ...fruit, conformity: judge(fruit, setupOfFruit(store, fruit).specification) },
  );
}

export function teachingState(store: Store): TeachingState {
  const labelled = teachableFruit(store);
  const labels = { 1: 0, 2: 0, 3: 0, 4: 0, 5: 0 };
  for (const { givenNote } of labelled) labels[givenNote]++;
  const lots = new Set(labelled.map(({ lotId }) => lotId)).size;
  return { labels, lots, activeSha256: adoptedSha256(store), forests: listForests(store) };
}

/** Trains and keeps a candidate. It grades nothing until it is adopted. */
export async function trainForest(station: Station): Promise<ForestRecord> {
  const { store } = station;

  const job = startWorker<Jobs>('job-worker');
  try {
    const { forest, trial } = await job.calls.teachForest(stationLabels(store), await station.forest());
    const sha256 = saveForest(store, forest, trial);
    return found(
      listForests(store).find((record) => record.sha256 === sha256),
      'forest',
    );
  } finally {
    await job.stop();
  }
}
