/** Gives up old full frames. Measurements, outlines, thumbnails and every frame of a lot that was ever signed stay. */
import { rmSync, statSync } from 'node:fs';
import path from 'node:path';
import type { ExpiryRule, Frames } from '@/contract/backups';
import { PhotoArchive } from '../store/photo-archive';
import type { Store } from '../store/store';
import { readBackupSettings } from './backup/settings';
import { rootIn } from './backup/snapshots';
import { forgetReturnedPhotos, markExpired } from './expired-photos';
import { readPreference } from './preferences';
import { type Report, UNWATCHED } from './progress';
import { sharingTheLock } from './share-lock';

const DAY_MS = 24 * 3600_000;

const USES = `SELECT photo_sha256 AS frame, lot_id AS lot, taken_at FROM captures
  UNION ALL SELECT second_photo_sha256, lot_id, taken_at FROM captures WHERE second_photo_sha256 IS NOT NULL`;

/** Several captures may share a frame, and it goes only when none of them needs it. */
const dueAmong = (frames: string) => `SELECT frame FROM (${USES}) WHERE ${frames} GROUP BY frame
  HAVING max(taken_at) < @before AND NOT max(lot IN (SELECT lot_id FROM revisions))
    AND NOT EXISTS (SELECT 1 FROM revision_photos WHERE photo_sha256 = frame)`;
const ALL_DUE = dueAmong('frame NOT IN (SELECT sha256 FROM expired_photos)');

const limitOf = (store: Store, { days }: ExpiryRule) => new Date(Date.parse(store.now()) - days * DAY_MS).toISOString();
const sizeOf = ({ photos }: Store, sha256: string) =>
  statSync(photos.fileOf(sha256), { throwIfNoEntry: false })?.size ?? 0;

function backedUpPhotos({ dataDir }: Store): PhotoArchive | null {
  const { folder } = readBackupSettings(dataDir);
  return folder ? new PhotoArchive(path.join(rootIn(folder), 'photos')) : null;
}

function dueFrames(store: Store, rule: ExpiryRule): string[] {
  const due = store.db
    .prepare<[object], string>(ALL_DUE)
    .pluck()
    .all({ before: limitOf(store, rule) });
  const backup = backedUpPhotos(store);
  return due.filter((sha256) => !rule.onlyBackedUp || backup?.has(sha256));
}

/** What a rule would remove today. */
export function previewExpiry(store: Store, rule: ExpiryRule): Frames {
  const due = dueFrames(store, rule);
  return { count: due.length, bytes: due.reduce((bytes, sha256) => bytes + sizeOf(store, sha256), 0) };
}

/** Applies the station's rule, if it has one. */
export async function expireFrames(store: Store, report: Report = UNWATCHED): Promise<Frames> {
  const [rule, gone] = [readPreference(store, 'expiry'), { count: 0, bytes: 0 }];
  if (!rule) return gone;
  forgetReturnedPhotos(store);
  const [due, backup] = [dueFrames(store, rule), backedUpPhotos(store)];
  const isStillDue = store.db.prepare(dueAmong('frame = @sha256'));
  // Asked again under the write lock, since the lot may have been signed meanwhile. If the power fails before the
  // commit, the next run finds the frame due and marks it.
  const expire = store.db.transaction((sha256: string) => {
    if (!isStillDue.get({ sha256, before: limitOf(store, rule) })) return;
    markExpired(store, [sha256]);
    gone.count++;
    gone.bytes += sizeOf(store, sha256);
    rmSync(store.photos.fileOf(sha256), { force: true });
  });
  const letOthersWrite = sharingTheLock();
  for (const [index, sha256] of due.entries()) {
    report(index, due.length);
    if (!rule.onlyBackedUp || (await backup?.readIntact(sha256))) expire.immediate(sha256);
    await letOthersWrite();
  }
  return gone;
}
