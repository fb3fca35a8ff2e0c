import { existsSync } from 'node:fs';
import { mkdir, readdir, realpath, rm, stat, statfs } from 'node:fs/promises';
import path from 'node:path';
import { type BackupResult, describeBytes } from '@/contract/backups';
import { LycoError, messageOf } from '@/contract/errors';
import { type Database, storageFailure } from '../../store/database';
import { PhotoArchive } from '../../store/photo-archive';
import type { Store } from '../../store/store';
import { forgetReturnedPhotos } from '../expired-photos';
import { type Report, UNWATCHED } from '../progress';
import { changeBackupSettings, readBackupSettings } from './settings';
import { countsOf, keptPhotos, rootIn, SNAPSHOTS, type Snapshot, snapshotsIn, writeSnapshot } from './snapshots';

const KEPT = { chosen: { newest: 7, months: 6 }, local: { newest: 2, months: 0 } };
/** A backup must never be what fills the disk that the bench saves to. */
const SPARE_BYTES = 500_000_000;
/** Each backup reads this share of the older photos again, so that all are read about once a month. */
const REREAD_ONE_IN = 32;
const DAY_MS = 24 * 3600_000;

/** Choosing is refused for a folder that could not serve, so the fault is not first met at night. */
export async function setBackupFolder(dataDir: string, folder: string | null): Promise<void> {
  if (folder !== null) await refuseUnfitFolder(dataDir, folder);
  changeBackupSettings(dataDir, { folder, last: null, failure: null });
}

async function refuseUnfitFolder(dataDir: string, folder: string): Promise<void> {
  if (!(await stat(folder).catch(() => null))?.isDirectory())
    throw new LycoError('not-found', `There is no folder ${folder}.`);
  const fromData = path.relative(await realpath(dataDir), await realpath(folder));
  if (fromData.split(path.sep)[0] !== '..' && !path.isAbsolute(fromData)) {
    throw new LycoError('bad-input', 'A backup inside the data folder would be lost with it. Choose another folder.');
  }
  await mkdir(rootIn(folder), { recursive: true, mode: 0o700 }).catch((error) => {
    throw storageFailure(`Backups cannot be written to ${folder}`, error);
  });
}

function refuseUnsoundCopy(copy: Database): void {
  // Indexes of random ids are read all over, which is many times slower through the default cache.
  copy.pragma('cache_size = -100000');
  const verdict = copy.pragma('integrity_check(1)', { simple: true });
  if (verdict !== 'ok')
    throw new LycoError('bad-backup', `The copy of the database is not sound (${verdict}). Earlier backups were kept.`);
}

/** Copies what the backup lacks, reading each copy back. Where only one side's photo is intact, it mends the other. */
async function mirrorPhotos(from: PhotoArchive, to: PhotoArchive, photos: string[], turn: number, report: Report) {
  let [copiedPhotos, lostPhotos] = [0, 0];
  for (const [index, sha256] of photos.entries()) {
    report(index, photos.length);
    const isDue = Number.parseInt(sha256.slice(0, 2), 16) % REREAD_ONE_IN === turn % REREAD_ONE_IN;
    if (!isDue && to.has(sha256) && from.has(sha256)) continue;
    const [ours, theirs] = await Promise.all([from.readIntact(sha256), to.readIntact(sha256)]);
    if (theirs && !ours) await from.write(sha256, theirs);
    if (!theirs && !ours) lostPhotos++;
    if (theirs || !ours) continue;
    await to.write(sha256, ours);
    if (!(await to.readIntact(sha256)))
      throw new LycoError('bad-backup', 'The backup drive does not give back what was written to it. Use another.');
    copiedPhotos++;
  }
  return { copiedPhotos, lostPhotos };
}

async function refuseWithoutRoom({ db }: Store, root: string): Promise<void> {
  const needed =
    Number(db.pragma('page_count', { simple: true })) * Number(db.pragma('page_size', { simple: true })) + SPARE_BYTES;
  const { bavail, bsize } = await statfs(root);
  if (bavail * bsize >= needed) return;
  throw new LycoError(
    'storage-failed',
    `A backup needs ${describeBytes(needed)} in ${root}, and only ${describeBytes(bavail * bsize)} is free.`,
  );
}

/** Only this station's own, and never a photo. Unfinished ones were left by a power cut. */
async function prune(parent: string, { station, number }: Snapshot, kept: typeof KEPT.local): Promise<void> {
  const own = (await snapshotsIn(parent)).filter((each) => each.station === station);
  const monthOf = (snapshot?: Snapshot) => snapshot?.createdAt.slice(0, 7);
  const monthly = own.filter((each, index) => monthOf(each) !== monthOf(own[index - 1])).slice(0, kept.months);
  const old = own.slice(kept.newest).filter((each) => !monthly.includes(each) && each.number !== number);
  const isAbandoned = (name: string) => Number(new RegExp(`-${station}-(\\d+)\\.partial$`).exec(name)?.[1]) < number;
  const unfinished = (await readdir(parent)).filter(isAbandoned).map((name) => path.join(parent, name));
  for (const folder of [...old.map((each) => each.path), ...unfinished])
    await rm(folder, { recursive: true, force: true });
}

/** With no folder, the database alone is copied, beside the photos that the station has. */
export async function backUpInto(
  store: Store,
  folder: string | null,
  report: Report = UNWATCHED,
): Promise<BackupResult> {
  const root = folder ? rootIn(folder) : store.dataDir;
  // It is not made here: an unplugged drive leaves an empty folder of the same name on the station's own disk.
  if (!existsSync(root))
    throw new LycoError('not-found', `The backup folder ${root} is not there. Plug its drive in, or choose another.`);
  let mirrored = { copiedPhotos: 0, lostPhotos: 0 };
  try {
    await refuseWithoutRoom(store, root);
    forgetReturnedPhotos(store);
    const snapshot = await writeSnapshot(store, path.join(root, SNAPSHOTS), report, async (copy) => {
      refuseUnsoundCopy(copy);
      const photos = keptPhotos(copy);
      const turn = Math.floor(Date.parse(store.now()) / DAY_MS);
      if (folder)
        mirrored = await mirrorPhotos(store.photos, new PhotoArchive(path.join(root, 'photos')), photos, turn, report);
      else mirrored.lostPhotos = photos.filter((sha256) => !store.photos.has(sha256)).length;
      return countsOf(copy);
    });
    await prune(path.dirname(snapshot.path), snapshot, folder ? KEPT.chosen : KEPT.local);
    return { path: snapshot.path, photos: snapshot.photos, ...mirrored };
  } catch (error) {
    throw storageFailure(`The backup to ${root} failed`, error);
  }
}

/** To the station's usual place, with the outcome kept for the screen. */
export async function backUp(store: Store, report: Report = UNWATCHED): Promise<BackupResult> {
  const { dataDir } = store;
  try {
    const result = await backUpInto(store, readBackupSettings(dataDir).folder, report);
    changeBackupSettings(dataDir, { last: { at: store.now(), lostPhotos: result.lostPhotos }, failure: null });
    return result;
  } catch (error) {
    if (!(error instanceof LycoError && error.code === 'cancelled'))
      changeBackupSettings(dataDir, { failure: messageOf(error) });
    throw error;
  }
}

/** Once, to a folder other than the usual one. */
export async function backUpOnce(store: Store, folder: string, report?: Report): Promise<BackupResult> {
  await refuseUnfitFolder(store.dataDir, folder);
  return backUpInto(store, folder, report);
}
