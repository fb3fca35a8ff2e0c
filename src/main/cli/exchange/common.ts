import { LycoError } from '@/contract/errors';
import type { Report } from '../../engine/exchange/progress';
import { resolveDataDir } from '../../engine/store/data-dir';
import type { Store } from '../../engine/store/store';
import { type Progress, showProgress } from '../progress';
import { existingStore } from '../station-data';

export interface StationOptions {
  dataDir?: string;
  qa?: string;
}

export function requiredStore({ dataDir }: StationOptions): Store {
  const store = existingStore(dataDir);
  if (store) return store;
  throw new LycoError(
    'not-found',
    `There is no station in ${resolveDataDir(dataDir)}. Name its folder with --data-dir.`,
  );
}

const STEPS = 100;

/** Each stage of the work has a bar of its own. */
export async function withBar<T>(work: (report: Report) => Promise<T>): Promise<T> {
  let [bar, shown] = [undefined as Progress | undefined, 0];
  try {
    return await work((done, total) => {
      const step = Math.floor((STEPS * done) / total);
      if (!bar || step < shown) {
        bar?.stop();
        [bar, shown] = [showProgress(STEPS, 'parts'), 0];
      }
      for (; shown < step; shown++) bar.step();
    });
  } finally {
    bar?.stop();
  }
}
