import { createRequire } from 'node:module';
import { isMainThread } from 'node:worker_threads';
import type * as OnnxRuntime from 'onnxruntime-node';

/** ONNX Runtime sends telemetry unless the real process's environment forbids it, which a worker cannot change. */
export function disableTelemetry(): void {
  if (isMainThread) process.env.ORT_DISABLE_TELEMETRY = '1';
  else if (process.env.ORT_DISABLE_TELEMETRY !== '1') throw new Error('Disable telemetry before starting the worker');
}

/** The only way that ONNX Runtime is loaded, so that it can never load with telemetry on. */
export function loadRuntime(): typeof OnnxRuntime {
  disableTelemetry();
  return createRequire(import.meta.url)('onnxruntime-node');
}
