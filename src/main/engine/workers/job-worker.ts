/** Long computations run here, so that neither live grading nor the database waits for them. */
import { workerData } from 'node:worker_threads';
import { exchangeJobs } from '../exchange/jobs';
import { teachForest } from '../shape/teach-forest';
import { serveParent } from './worker-rpc';

const jobs = { teachForest };
export type Jobs = typeof jobs;

serveParent(workerData?.cells ? exchangeJobs(workerData) : jobs);
