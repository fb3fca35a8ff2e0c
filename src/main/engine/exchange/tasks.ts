/** Runs exchange's jobs in workers, and knows how far each is. */
import { randomUUID } from 'node:crypto';
import type { BirpcReturn } from 'birpc';
import { LycoError } from '@/contract/errors';
import type { Store } from '../store/store';
import { startWorker } from '../workers/worker-rpc';
import type { ExchangeJobs, JobSetup } from './jobs';
import { Meter } from './progress';

export type Work<T> = (jobs: BirpcReturn<ExchangeJobs, object>) => Promise<T>;

export const runningTasks = new Map<string, Meter>();

/** Work that shares a name runs one at a time. */
export async function inWorker<T>({ dataDir }: Store, work: Work<T>, name: string = randomUUID()): Promise<T> {
  if (runningTasks.has(name))
    throw new LycoError('busy', 'The last such task has not ended. Wait for it, or cancel it.');
  const meter = new Meter();
  const worker = startWorker<ExchangeJobs>('job-worker', { dataDir, cells: meter.cells } satisfies JobSetup);
  runningTasks.set(name, meter);
  try {
    return await work(worker.calls);
  } finally {
    // A worker that is stopped inside SQLite can take the process with it.
    await worker.calls.close().catch(() => {});
    await worker.stop();
    runningTasks.delete(name);
  }
}
