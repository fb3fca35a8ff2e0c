/** A file of its own: it must be readable when the database is damaged, and must not come back with a restore. */
import { randomBytes } from 'node:crypto';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';

const settingsSchema = z.object({
  version: z.literal(1).default(1),
  /** Tells this station's backups from those of others that share the folder. */
  station: z
    .string()
    .regex(/^\w+$/)
    .default(() => randomBytes(4).toString('hex')),
  /** How many backups have been begun. It orders them, whatever the clock does. */
  count: z.int().default(0),
  folder: z.string().nullable().default(null),
  last: z.object({ at: z.string(), lostPhotos: z.int() }).nullable().default(null),
  failure: z.string().nullable().default(null),
});
export type BackupSettings = z.output<typeof settingsSchema>;

const fileIn = (dataDir: string) => path.join(dataDir, 'backup-settings.json');

export function readBackupSettings(dataDir: string): BackupSettings {
  try {
    return settingsSchema.parse(JSON.parse(readFileSync(fileIn(dataDir), 'utf8')));
  } catch {
    // Backups then go on in the data folder, and the screen asks for a folder again.
    return settingsSchema.parse({});
  }
}

export function changeBackupSettings(dataDir: string, changes: Partial<BackupSettings>): BackupSettings {
  const settings = { ...readBackupSettings(dataDir), ...changes };
  const partial = `${fileIn(dataDir)}.${randomBytes(4).toString('hex')}.partial`;
  writeFileSync(partial, JSON.stringify(settings, null, 2), { flush: true, mode: 0o600 });
  renameSync(partial, fileIn(dataDir));
  return settings;
}
