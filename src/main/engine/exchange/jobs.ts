/** Exchange's long work, as a worker serves it. It has its own connection, so the bench's never waits for a read. */
import { getPriority, setPriority } from 'node:os';
import type { ArchiveChoices } from '@/contract/archives';
import type { ExpiryRule } from '@/contract/backups';
import type { ExportRequest, ExportSummary } from '@/contract/exports';
import type { ListOptions } from '@/contract/lot-lists';
import { openStore, type Store } from '../store/store';
import { importArchive } from './archive/import-archive';
import { backUp, backUpInto } from './backup/back-up';
import { restoreBackup, verifyBackup } from './backup/restore';
import { diskUse } from './disk-use';
import { expireFrames, previewExpiry } from './expiry';
import { type ExportPlan, planExport } from './exports/plan';
import { writeExport } from './exports/write-export';
import { abridged, importList, previewList } from './lists/import-list';
import { Meter } from './progress';
import { sweepScratch } from './scratch';

export interface JobSetup {
  dataDir: string;
  cells: Meter['cells'];
}

const BACKGROUND_PRIORITY = 10;
const SHOWN_LOTS = 200;

export function exchangeJobs({ dataDir, cells }: JobSetup) {
  // Only on Linux does this apply to the one thread.
  if (process.platform === 'linux') setPriority(Math.max(BACKGROUND_PRIORITY, getPriority()));
  const { report } = new Meter(cells);
  let opened: Store | undefined;
  // Within a call, because a failure as the worker starts would end the engine.
  const store = () => {
    opened ??= openStore(dataDir);
    return opened;
  };
  let writing: ReturnType<typeof writeExport> | undefined;
  return {
    planExport: (request: ExportRequest) => planExport(store(), request),
    async nextOfExport(plan?: ExportPlan): Promise<{ chunk?: Uint8Array; summary?: ExportSummary }> {
      if (plan) writing = writeExport(store(), plan, report);
      const next = await writing?.chunks.next();
      return next?.done === false ? { chunk: next.value } : { summary: writing?.summary };
    },
    importArchive: (file: string, choices: ArchiveChoices) => importArchive(store(), file, choices, report),
    readList: async (bytes: Uint8Array, options: ListOptions, write: boolean) =>
      abridged(await (write ? importList : previewList)(store(), Buffer.from(bytes), options), SHOWN_LOTS),
    backUp: () => backUp(store(), report),
    backUpLocally: () => backUpInto(store(), null, report),
    verifyBackup: (backup: string) => verifyBackup(backup, report),
    restoreBackup: (backup: string) => restoreBackup(dataDir, backup, report, true),
    diskUse: () => diskUse(store()),
    previewExpiry: (rule: ExpiryRule) => previewExpiry(store(), rule),
    expireFrames: () => expireFrames(store(), report),
    sweep: () => sweepScratch(dataDir),
    close: () => void opened?.db.close(),
  };
}

export type ExchangeJobs = ReturnType<typeof exchangeJobs>;
