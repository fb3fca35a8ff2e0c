import { existsSync } from 'node:fs';
import { chmod, copyFile, mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { format } from 'date-fns/format';
import type { PhotoCheck } from '@/contract/backups';
import { LycoError } from '@/contract/errors';
import { databaseFile } from '../../store/data-dir';
import { type Database, storageFailure } from '../../store/database';
import { PhotoArchive, syncFolder } from '../../store/photo-archive';
import { pinState } from '../../store/pins';
import { openStore, type Store } from '../../store/store';
import { isExpired, markExpired } from '../expired-photos';
import { type Report, UNWATCHED } from '../progress';
import { scratchFolder } from '../scratch';
import {
  BACKUP_VERSION,
  copyDatabase,
  countsOf,
  keptPhotos,
  photosBeside,
  REPLACED,
  readSnapshot,
  type Snapshot,
  writeSnapshot,
} from './snapshots';
import { restoreFiles, sha256OfFile, syncFile } from './station-files';

export interface RestoreResult extends PhotoCheck {
  lots: number;
  /** Where what the station held before has been kept. */
  replaced: string | null;
}

/** Checks all of a backup but its photos. `database` is a copy to check in place of the backup's own. */
async function intactSnapshot(backup: string, database = databaseFile(backup)): Promise<Snapshot> {
  const damaged = (name: string) =>
    new LycoError('bad-backup', `In the backup ${backup}, ${name} is damaged or missing. Use an earlier backup.`);
  const snapshot = await readSnapshot(backup);
  if (!snapshot) throw damaged('backup.json');
  if (snapshot.version > BACKUP_VERSION) {
    throw new LycoError('newer-database', 'This backup was written by a newer Lyco. Update Lyco to restore it.');
  }
  const hashOf = (file: string) => sha256OfFile(file).catch(() => null);
  if ((await hashOf(database)) !== snapshot.databaseSha256) throw damaged(path.basename(database));
  for (const [name, sha256] of Object.entries(snapshot.files)) {
    if ((await hashOf(path.join(backup, name))) !== sha256) throw damaged(name);
  }
  return snapshot;
}

/** Reads every byte of a backup, and changes nothing. */
export async function verifyBackup(backup: string, report: Report = UNWATCHED): Promise<PhotoCheck> {
  await intactSnapshot(backup);
  const db = new Sqlite(databaseFile(backup), { readonly: true });
  const [photos, held] = [keptPhotos(db), photosBeside(backup)];
  db.close();
  let lostPhotos = 0;
  for (const [index, sha256] of photos.entries()) {
    report(index, photos.length);
    if (!(await held.readIntact(sha256))) lostPhotos++;
  }
  return { photos: photos.length, lostPhotos };
}

/** What `read` gives, or `otherwise` if it meets damage. */
function unlessDamaged<T>(read: () => T, otherwise: T): T {
  try {
    return read();
  } catch (error) {
    if (isDamage(error)) return otherwise;
    throw error;
  }
}

const isDamage = (error: unknown) => storageFailure('', error).code === 'damaged-database';

/** The station's store, or null if it has none or that does not open. */
export function usableStore(dataDir: string): Store | null {
  return existsSync(databaseFile(dataDir)) ? unlessDamaged(() => openStore(dataDir), null) : null;
}

/** An old backup would be a way round the PIN. But a damaged station must not wait for QA, or for its own table of PINs. */
export function needsPinToRestore(store: Store): boolean {
  const isSound = () => store.db.pragma('quick_check(1)', { simple: true }) === 'ok';
  return unlessDamaged(() => pinState(store).holders.length > 0 && isSound(), false);
}

/** Gives the photos that neither side has. */
async function fetchPhotos(photos: string[], from: PhotoArchive, to: PhotoArchive, report: Report): Promise<string[]> {
  const lost: string[] = [];
  for (const [index, sha256] of photos.entries()) {
    report(index, photos.length);
    if (await to.readIntact(sha256)) continue;
    const bytes = await from.readIntact(sha256);
    if (bytes) await to.write(sha256, bytes);
    else lost.push(sha256);
  }
  return lost;
}

/** Through SQLite and in one transaction, so that a running station sees either the old records or the new. */
async function overwrite(current: Store, staged: Database, report: Report): Promise<string> {
  const kept = await writeSnapshot(current, path.join(current.dataDir, REPLACED), report, async (copy) =>
    unlessDamaged(() => countsOf(copy), { lots: 0, photos: 0 }),
  );
  await copyDatabase(staged, databaseFile(current.dataDir), UNWATCHED);
  return kept.path;
}

async function moveAside(dataDir: string): Promise<string | null> {
  const files = ['-wal', '-shm', ''].map((ending) => databaseFile(dataDir) + ending).filter(existsSync);
  if (!files.length) return null;
  const folder = path.join(dataDir, REPLACED, `${format(Date.now(), 'yyyy-MM-dd-HHmmss-SSS')}-damaged`);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  for (const file of files) await rename(file, path.join(folder, path.basename(file)));
  return folder;
}

async function replaceFile(dataDir: string, staged: Database): Promise<string | null> {
  staged.close();
  await syncFile(staged.name);
  const replaced = await moveAside(dataDir);
  await rename(staged.name, databaseFile(dataDir));
  await syncFolder(dataDir);
  return replaced;
}

/** Checks a copy of the backup's database and brings it to the present format. Its photos and models go into place. */
async function stage(backup: string, scratch: string, dataDir: string, current: Store | null, report: Report) {
  const file = databaseFile(scratch);
  if (existsSync(databaseFile(backup))) await copyFile(databaseFile(backup), file).then(() => chmod(file, 0o600));
  const { files } = await intactSnapshot(backup, file);
  await restoreFiles(backup, files, dataDir);
  const staged = openStore(scratch);
  try {
    const lost = await fetchPhotos(
      keptPhotos(staged.db),
      photosBeside(backup),
      new PhotoArchive(path.join(dataDir, 'photos')),
      report,
    );
    const expiredSince = unlessDamaged(() => lost.filter((sha256) => current && isExpired(current, sha256)), []);
    markExpired(staged, expiredSince);
    return { db: staged.db, counts: { ...countsOf(staged.db), lostPhotos: lost.length - expiredSince.length } };
  } catch (error) {
    staged.db.close();
    throw error;
  }
}

/**
 * The records change last, once the backup has been checked and its photos are in place. Nothing is deleted.
 * A database that SQLite cannot write over is moved aside, but not under a running engine, which would go on saving to it.
 */
export async function restoreBackup(
  dataDir: string,
  backup: string,
  report: Report = UNWATCHED,
  isRunning = false,
): Promise<RestoreResult> {
  const current = usableStore(dataDir);
  let [scratch, staged] = [undefined as string | undefined, undefined as Database | undefined];
  try {
    scratch = await scratchFolder(dataDir);
    const { db, counts } = await stage(backup, scratch, dataDir, current, report);
    staged = db;
    const kept =
      current &&
      (await overwrite(current, db, report).catch((error) => (isDamage(error) ? null : Promise.reject(error))));
    if (kept) return { ...counts, replaced: kept };
    if (isRunning)
      throw new LycoError(
        'damaged-database',
        'The database is too damaged to restore over while Lyco runs. Start Lyco again.',
      );
    current?.db.close();
    return { ...counts, replaced: await replaceFile(dataDir, db) };
  } catch (error) {
    throw storageFailure('Nothing was restored', error);
  } finally {
    for (const db of [current?.db, staged]) db?.close();
    if (scratch) await rm(scratch, { recursive: true, force: true });
  }
}
