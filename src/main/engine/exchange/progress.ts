import { LycoError } from '@/contract/errors';

/** Long work says how far it is. The call throws once the work has been cancelled. */
export type Report = (done: number, total: number) => void;

export const UNWATCHED: Report = () => {};

const [DONE, TOTAL, CANCELLED] = [0, 1, 2];

/** In shared memory, because a worker that is busy in SQLite reads no messages. */
export class Meter {
  constructor(readonly cells = new Int32Array(new SharedArrayBuffer(12))) {}

  readonly report: Report = (done, total) => {
    if (Atomics.load(this.cells, CANCELLED)) throw new LycoError('cancelled', 'It was cancelled.');
    Atomics.store(this.cells, DONE, done);
    Atomics.store(this.cells, TOTAL, total);
  };

  read(): { done: number; total: number } {
    return { done: Atomics.load(this.cells, DONE), total: Atomics.load(this.cells, TOTAL) };
  }

  cancel(): void {
    Atomics.store(this.cells, CANCELLED, 1);
  }
}
