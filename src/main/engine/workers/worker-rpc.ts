import path from 'node:path';
import { type MessagePort, parentPort, Worker } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';
import { withPlainError, withRevivedError } from '@/contract/rpc-errors';
import { INSTALL_ROOT } from '../install-root';

const handedOver = new WeakSet<object>();

/** Marks bytes to move with the call that they are an argument of, instead of being copied. The caller cannot read them afterwards. */
export function handOver(bytes: Uint8Array): Uint8Array {
  if (bytes.length === bytes.buffer.byteLength) handedOver.add(bytes);
  return bytes;
}

function movable(args: { buffer: ArrayBuffer }[] = []): ArrayBuffer[] {
  return args.filter((arg) => handedOver.has(arg)).map(({ buffer }) => buffer);
}

function connect<Remote extends object>(port: Worker | MessagePort, local: object): BirpcReturn<Remote, object> {
  return createBirpc<Remote, object>(local, {
    post: (message) => port.postMessage(message, movable(message.a)),
    on: (receive) => port.on('message', receive),
    serialize: withPlainError,
    deserialize: withRevivedError,
    timeout: -1,
  });
}

export function serveParent(calls: object): void {
  if (!parentPort) throw new Error('This file runs only as a worker');
  connect(parentPort, calls);
}

/** An error that escapes the worker is left to end the process, which the shell then starts afresh. */
export function startWorker<Calls extends object>(name: 'vision-worker' | 'job-worker', workerData?: unknown) {
  const worker = new Worker(path.join(INSTALL_ROOT, 'out', 'main', `${name}.js`), { workerData });
  return { calls: connect<Calls>(worker, {}), stop: () => worker.terminate() };
}
