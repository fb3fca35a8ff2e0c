/**
 * A backup folder is laid out as a data folder is: `photos/`, which all its backups share, and a folder in `snapshots/`
 * for each copy of the database. So the data folder can serve as one, with no photo copied.
 */
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { format } from 'date-fns/format';
import { z } from 'zod';
import type { Backup } from '@/contract/backups';
import { LycoError } from '@/contract/errors';
import { databaseFile } from '../../store/data-dir';
import type { Database } from '../../store/database';
import { PhotoArchive, syncFolder } from '../../store/photo-archive';
import type { Store } from '../../store/store';
import { NAMED_PHOTOS } from '../expired-photos';
import type { Report } from '../progress';
import { changeBackupSettings, readBackupSettings } from './settings';
import { backUpFiles, filesSchema, sha256OfFile, syncFile } from './station-files';

export const [SNAPSHOTS, REPLACED] = ['snapshots', 'replaced'];
const ROOT_NAME = 'Lyco backup';
const MANIFEST = 'backup.json';
export const BACKUP_VERSION = 1;
const PAGES_A_STEP = 2000;

const manifestSchema = z.object({
  format: z.literal('lyco-backup'),
  version: z.int(),
  createdAt: z.iso.datetime(),
  station: z.string(),
  computer: z.string(),
  number: z.int(),
  databaseSha256: z.string(),
  files: filesSchema,
  lots: z.int(),
  photos: z.int(),
});

export type Snapshot = z.output<typeof manifestSchema> & { path: string };

/** The user may name the backup folder itself, or the one that it is in. */
export function rootIn(folder: string): string {
  return path.basename(folder) === ROOT_NAME ? folder : path.join(folder, ROOT_NAME);
}

export function photosBeside(snapshot: string): PhotoArchive {
  return new PhotoArchive(path.join(snapshot, '..', '..', 'photos'));
}

/** The frames that a database should have. */
export function keptPhotos(db: Database): string[] {
  return db.prepare<[], string>(`${NAMED_PHOTOS} EXCEPT SELECT sha256 FROM expired_photos`).pluck().all();
}

export function countsOf(db: Database): Pick<Snapshot, 'lots' | 'photos'> {
  return { lots: Number(db.prepare('SELECT count(*) FROM lots').pluck().get()), photos: keptPhotos(db).length };
}

/** Page by page, within one read transaction: without it, every tray saved meanwhile would start the copy again. */
export async function copyDatabase(db: Database, file: string, report: Report): Promise<void> {
  db.exec('BEGIN; SELECT 1 FROM sqlite_schema');
  try {
    await db.backup(file, {
      progress({ totalPages, remainingPages }) {
        report(totalPages - remainingPages, totalPages);
        return PAGES_A_STEP;
      },
    });
  } finally {
    db.exec('COMMIT');
  }
}

/** Gives the folder its name only when all of it is on the disk. `inspect` sees the copy first, and may refuse it. */
export async function writeSnapshot(
  store: Store,
  parent: string,
  report: Report,
  inspect: (copy: Database) => Promise<Pick<Snapshot, 'lots' | 'photos'>>,
): Promise<Snapshot> {
  const { station, count: number } = changeBackupSettings(store.dataDir, {
    count: readBackupSettings(store.dataDir).count + 1,
  });
  const createdAt = store.now();
  const folder = path.join(parent, `${format(createdAt, 'yyyy-MM-dd-HHmm')}-${station}-${number}`);
  const partial = `${folder}.partial`;
  const file = databaseFile(partial);
  try {
    await mkdir(partial, { recursive: true, mode: 0o700 });
    await writeFile(file, '', { mode: 0o600 });
    await copyDatabase(store.db, file, report);
    const copy = new Sqlite(file);
    // One file, which can be opened on a read-only drive.
    const counts = await (async () => inspect(copy.exec('PRAGMA journal_mode = DELETE')))().finally(() => copy.close());
    await syncFile(file);
    const about = {
      createdAt,
      station,
      computer: hostname(),
      number,
      databaseSha256: await sha256OfFile(file),
      files: await backUpFiles(store.dataDir, partial),
      ...counts,
    };
    const manifest = { format: 'lyco-backup', version: BACKUP_VERSION, ...about } as const;
    await writeFile(path.join(partial, MANIFEST), JSON.stringify(manifest, null, 2), { flush: true, mode: 0o600 });
    await rename(partial, folder);
    await syncFolder(parent);
    return { ...manifest, path: folder };
  } catch (error) {
    await rm(partial, { recursive: true, force: true }).catch(() => {});
    throw error;
  }
}

export async function readSnapshot(folder: string): Promise<Snapshot | null> {
  try {
    return { ...manifestSchema.parse(JSON.parse(await readFile(path.join(folder, MANIFEST), 'utf8'))), path: folder };
  } catch {
    return null;
  }
}

function newestFirst(a: Snapshot, b: Snapshot): number {
  return a.station.localeCompare(b.station) || b.number - a.number;
}

/** Station by station, each one's newest first. */
export async function snapshotsIn(...parents: string[]): Promise<Snapshot[]> {
  const listed = parents.map(async (parent) =>
    (await readdir(parent).catch(() => [])).map((name) => path.join(parent, name)),
  );
  const folders = (await Promise.all(listed)).flat().filter((folder) => !folder.endsWith('.partial'));
  return (await Promise.all(folders.map(readSnapshot))).filter((each) => each !== null).sort(newestFirst);
}

export async function knownBackups(dataDir: string): Promise<(Backup & { path: string })[]> {
  const { folder, station } = readBackupSettings(dataDir);
  const places = {
    ...(folder && { chosen: path.join(rootIn(folder), SNAPSHOTS) }),
    local: path.join(dataDir, SNAPSHOTS),
    replaced: path.join(dataDir, REPLACED),
  };
  const all = Object.entries(places).map(async ([place, parent]) =>
    (await snapshotsIn(parent)).map(({ createdAt, computer, lots, photos, ...snapshot }) => ({
      ...{ createdAt, computer, lots, photos, path: snapshot.path, name: path.basename(snapshot.path) },
      place: place as Backup['place'],
      isOwn: snapshot.station === station,
    })),
  );
  return (await Promise.all(all)).flat().sort((a, b) => b.createdAt.localeCompare(a.createdAt));
}

/** The backups in a folder that a user names: one backup, a backup folder, the folder above that, or a data folder. */
export async function snapshotsAt(folder: string): Promise<Snapshot[]> {
  if (!existsSync(folder)) throw new LycoError('not-found', `There is no folder ${folder}.`);
  const itself = await readSnapshot(folder);
  return itself
    ? [itself]
    : snapshotsIn(...new Set([folder, path.join(folder, SNAPSHOTS), path.join(rootIn(folder), SNAPSHOTS)]));
}

/** Without a folder, this station's own newest. It never guesses between stations. */
export async function newestBackup(dataDir: string, named?: string): Promise<string> {
  const { folder, station } = readBackupSettings(dataDir);
  const usual = [dataDir, ...(folder ? [rootIn(folder)] : [])].map((root) => path.join(root, SNAPSHOTS));
  const all = named
    ? await snapshotsAt(named)
    : (await snapshotsIn(...usual)).filter((each) => each.station === station);
  const newest = all.filter((each, index) => each.station !== all[index - 1]?.station);
  if (newest.length === 1) return newest[0].path;
  if (!all.length)
    throw new LycoError(
      'not-found',
      `No backup was found in ${named ?? folder ?? dataDir}. Name the folder that holds one.`,
    );
  const list = newest.map((each) => `\n  ${each.path} (${each.computer}, ${each.lots} lots)`).join('');
  throw new LycoError('bad-input', `That folder holds the backups of several stations. Name one of them:${list}`);
}
