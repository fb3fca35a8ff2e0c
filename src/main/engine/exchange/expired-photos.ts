import type { Store } from '../store/store';

/** Every frame that the records name. */
export const NAMED_PHOTOS = `SELECT photo_sha256 AS sha256 FROM captures
  UNION SELECT second_photo_sha256 FROM captures WHERE second_photo_sha256 IS NOT NULL
  UNION SELECT photo_sha256 FROM revision_photos`;

export function isExpired({ db }: Store, sha256: string): boolean {
  return !!db.prepare('SELECT 1 FROM expired_photos WHERE sha256 = ?').get(sha256);
}

/** Signed evidence is never marked, so its absence is always a fault. */
export function markExpired({ db, now }: Store, photos: readonly string[]): void {
  const mark = db.prepare(`INSERT OR IGNORE INTO expired_photos (sha256, expired_at)
    SELECT @sha256, @now WHERE NOT EXISTS (SELECT 1 FROM revision_photos WHERE photo_sha256 = @sha256)`);
  for (const sha256 of photos) mark.run({ sha256, now: now() });
}

/** A frame is back once the same photo has been graded or imported again. */
export function forgetReturnedPhotos({ db, photos }: Store): void {
  const marked = db.prepare<[], string>('SELECT sha256 FROM expired_photos').pluck().all();
  const forget = db.prepare('DELETE FROM expired_photos WHERE sha256 = ?');
  for (const sha256 of marked) if (photos.has(sha256)) forget.run(sha256);
}
