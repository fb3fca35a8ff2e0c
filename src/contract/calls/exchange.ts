import { z } from 'zod';
import { archiveChoicesSchema, type LotArrival } from '../archives';
import {
  type BackupResult,
  type BackupState,
  type DiskUse,
  type ExpiryRule,
  expiryRuleSchema,
  type Frames,
  type PhotoCheck,
} from '../backups';
import { type ExportSummary, exportRequestSchema, VARIABLE_IDS, type Variables, variableSchema } from '../exports';

const byId = z.object({ id: z.uuid() });
/** An export's id, or a kind of work that runs one at a time. */
const byTask = z.object({ task: z.uuid().or(z.enum(['backup', 'archive'])) });
/** One of those that `backups` lists. */
const byName = z.object({ name: z.string().max(200) });

export const EXCHANGE_CALLS = {
  /** The page then downloads `export?id=`, and `exportOutcome` answers when that has ended. */
  prepareExport: exportRequestSchema,
  exportOutcome: byId,
  variables: z.void(),
  saveVariables: z.partialRecord(z.enum(VARIABLE_IDS), variableSchema),
  /** Of the upload that `POST /archive` named. */
  importArchive: archiveChoicesSchema.extend(byId.shape),
  taskProgress: byTask,
  cancelTask: byTask,
  backups: z.void(),
  backupHealth: z.void(),
  chooseBackupFolder: z.void(),
  backUp: z.void(),
  verifyBackup: byName,
  restoreBackup: byName,
  diskUse: z.void(),
  expiryRule: z.void(),
  previewExpiry: expiryRuleSchema,
  setExpiryRule: z.object({ rule: expiryRuleSchema.nullable() }),
};

export interface ExchangeResults {
  prepareExport: { id: string; fileName: string };
  exportOutcome: ExportSummary;
  variables: Variables;
  saveVariables: Variables;
  importArchive: LotArrival[];
  taskProgress: { done: number; total: number } | null;
  cancelTask: null;
  backups: BackupState;
  backupHealth: 'good' | 'failed' | 'no-folder';
  chooseBackupFolder: string | null;
  backUp: BackupResult;
  verifyBackup: PhotoCheck;
  restoreBackup: PhotoCheck & { lots: number };
  diskUse: DiskUse;
  expiryRule: ExpiryRule | null;
  previewExpiry: Frames;
  /** What the new rule has removed. */
  setExpiryRule: Frames;
}

export type ExchangeErrorCode = 'bad-archive' | 'bad-list' | 'bad-backup' | 'cancelled' | 'busy';
