import { LycoError } from '@/contract/errors';
import type { Store } from './store';

/** The revision that freezes a lot, or null while the lot is open. */
export function signedRevisionOf({ db }: Store, lotId: string): number | null {
  return db.prepare<[string], number>('SELECT number FROM signed_lots WHERE lot_id = ?').pluck().get(lotId) ?? null;
}

/** Triggers refuse the write in any case. Asking first gives a message that names the lot, before any work is done. */
export function refuseSignedLot(store: Store, lotId: string): void {
  if (signedRevisionOf(store, lotId) === null) return;
  const code = store.db.prepare<[string], string>('SELECT code FROM lots WHERE id = ?').pluck().get(lotId);
  throw new LycoError('signed-lot', `Lot ${code} is signed, so it cannot change until QA reopens it on its page.`);
}

export function isSignedEvidence({ db }: Store, photoSha256: string): boolean {
  return !!db.prepare('SELECT 1 FROM revision_photos WHERE photo_sha256 = ?').get(photoSha256);
}
