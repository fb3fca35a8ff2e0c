/** Inference blocks its thread, so it has this one, for the life of the process. */
import { workerData } from 'node:worker_threads';
import { visionCalls } from '../vision/vision-calls';
import { serveParent } from './worker-rpc';

serveParent(visionCalls(workerData));
