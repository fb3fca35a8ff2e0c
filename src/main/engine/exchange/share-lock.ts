import { setTimeout as pause } from 'node:timers/promises';

const [WORK_MS, PAUSE_MS] = [60, 30];

/**
 * SQLite keeps no queue of writers: one that waits tries again every so often, so transactions that follow each other
 * without a gap would keep the bench from saving. Await the result between them.
 */
export function sharingTheLock(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < WORK_MS) return;
    await pause(PAUSE_MS);
    since = performance.now();
  };
}
