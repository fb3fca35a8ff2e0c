import { LycoError } from '@/contract/errors';
import type { StoredFruit } from '@/contract/lots';
import type { ForestRecord, TeachingState } from '@/contract/teaching';
import { gradeFruit } from '@/core/grading/grade';
import { flipped } from '@/core/pose/pose';
import type { Note } from '@/core/shape/notes';
import { getCapture } from '../store/captures';
import { found } from '../store/database';
import { adoptedSha256, listForests, saveForest } from '../store/forests';
import { getFruit, saveFlipped, saveGivenNote } from '../store/fruit';
import type { Store } from '../store/store';
import type { Jobs } from '../workers/job-worker';
import { startWorker } from '../workers/worker-rpc';
import { stationLabels } from './labels';
import type { Station } from './station';

export async function flipFruit(station: Station, id: string): Promise<StoredFruit> {
  const forest = await station.forest();
  const fruit = getFruit(station.store, id);
  const { mmPerPx } = getCapture(station.store, fruit.captureId);
  return saveFlipped(
    station.store,
    gradeFruit({ ...fruit, pose: flipped(fruit.pose) }, mmPerPx, forest),
    forest.sha256,
  );
}

export function giveNote(store: Store, id: string, note: Note | null): StoredFruit {
  if (note && !getFruit(store, id).blossomEnd) {
    throw new LycoError('bad-input', 'The blossom end of this fruit was not measured, so it cannot take a note.');
  }
  return saveGivenNote(store, id, note);
}

export function teachingState(store: Store): TeachingState {
  const labelled = stationLabels(store);
  const labels = { 1: 0, 2: 0, 3: 0, 4: 0, 5: 0 };
  for (const { note } of labelled) labels[note]++;
  const lots = new Set(labelled.map(({ lot }) => lot)).size;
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
