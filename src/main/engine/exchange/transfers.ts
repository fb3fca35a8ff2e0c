/** Files between the page and the engine. The page knows each by an id, never by a path. */
import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { ArchiveChoices, LotArrival } from '@/contract/archives';
import { LycoError } from '@/contract/errors';
import type { ExportRequest, ExportSummary } from '@/contract/exports';
import { found, storageFailure } from '../store/database';
import type { Store } from '../store/store';
import type { ExportPlan } from './exports/plan';
import { scratchFolder } from './scratch';
import { inWorker } from './tasks';

interface Download {
  plan: ExportPlan;
  outcome: Promise<ExportSummary>;
  /** Until the download begins. */
  settle?(outcome: Promise<ExportSummary>): void;
}

const KEPT_MS = 60_000;
const downloads = new Map<string, Download>();
/** The latest upload stays while it has conflicts that the user may settle. */
let upload: { id: string; file: string } | undefined;

const cancelled = () => new LycoError('cancelled', 'It was cancelled.');

export async function prepareExport(store: Store, request: ExportRequest): Promise<{ id: string; fileName: string }> {
  const [id, plan] = [randomUUID(), await inWorker(store, (jobs) => jobs.planExport(request))];
  let settle: Download['settle'];
  const outcome = new Promise<ExportSummary>((resolve) => {
    settle = resolve;
  });
  const download = { plan, outcome, settle };
  downloads.set(id, download);
  setTimeout(() => download.settle?.(Promise.reject(cancelled())), KEPT_MS).unref();
  outcome.catch(() => {}).then(() => setTimeout(() => downloads.delete(id), KEPT_MS).unref());
  return { id, fileName: plan.fileName };
}

export function exportOutcome(id: string): Promise<ExportSummary> {
  return found(downloads.get(id), 'export').outcome;
}

/** The next chunk is asked for only when the page has taken the last. A failure breaks the download off, so no part passes for the whole. */
export async function sendExport(store: Store, id: string, response: ServerResponse): Promise<void> {
  const download = found(downloads.get(id), 'export');
  const settle = found(download.settle, 'export');
  download.settle = undefined;
  const sent = inWorker(
    store,
    async (jobs) => {
      let next = await jobs.nextOfExport(download.plan);
      response.writeHead(200, { 'Content-Type': 'application/octet-stream', 'Cache-Control': 'no-store' });
      await pipeline(async function* () {
        for (; next.chunk; next = await jobs.nextOfExport()) yield next.chunk;
      }, response).catch((error) => Promise.reject(error instanceof LycoError ? error : cancelled()));
      return found(next.summary, 'export');
    },
    id,
  );
  settle(sent);
  await sent;
}

async function dropUpload(): Promise<void> {
  const folder = upload && path.dirname(upload.file);
  upload = undefined;
  if (folder) await rm(folder, { recursive: true, force: true }).catch(() => {});
}

/** On the disk, since an archive can be larger than memory. */
export async function receiveArchive({ dataDir }: Store, body: Readable): Promise<{ id: string }> {
  await dropUpload();
  try {
    const received = { id: randomUUID(), file: path.join(await scratchFolder(dataDir), 'lots.lyco') };
    upload = received;
    await pipeline(body.iterator({ destroyOnReturn: false }), createWriteStream(received.file, { mode: 0o600 }));
    return { id: received.id };
  } catch (error) {
    await dropUpload();
    throw storageFailure('The archive could not be taken in', error);
  }
}

export async function importUpload(store: Store, id: string, choices: ArchiveChoices): Promise<LotArrival[]> {
  if (upload?.id !== id) throw new LycoError('not-found', 'That archive is no longer open. Choose its file again.');
  const { file } = upload;
  const arrivals = await inWorker(store, (jobs) => jobs.importArchive(file, choices), 'archive');
  if (!choices.lotId && arrivals.every(({ outcome }) => outcome !== 'conflict')) await dropUpload();
  return arrivals;
}
