import type { ForestRecord, TeachingState } from '@/contract/teaching';
import { found } from '../store/database';
import { adoptedSha256, listForests, saveForest } from '../store/forests';
import type { Store } from '../store/store';
import type { Jobs } from '../workers/job-worker';
import { startWorker } from '../workers/worker-rpc';
import { stationLabels, teachableFruit } from './labels';
import type { Station } from './station';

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
