import { randomUUID } from 'node:crypto';
import { LycoError } from '@/contract/errors';
import type { Capture, StoredFruit } from '@/contract/lots';
import { sha256Of } from '../sha256';
import { found, storageFailure } from './database';
import { insertFruit, type NewFruit, saveCorrected } from './fruit';
import { isSimulatedLot } from './lots';
import type { Store } from './store';

type Attendance = Pick<Capture, 'operator' | 'weighedG' | 'scaleLine'>;

const UNATTENDED: Attendance = { operator: null, weighedG: null, scaleLine: null };

export interface NewCapture
  extends Omit<Capture, 'id' | 'takenAt' | 'photoSha256' | 'secondPhotoSha256' | 'undoneAt' | keyof Attendance>,
    Partial<Attendance> {
  photo: Uint8Array;
  fruits: NewFruit[];
  forestSha256: string;
}

const CAPTURES = `SELECT id, lot_id AS lotId, source, source_name AS sourceName, taken_at AS takenAt, width, height,
  photo_sha256 AS photoSha256, model_sha256 AS modelSha256, convention, mm_per_px AS mmPerPx, undone_at AS undoneAt,
  calibration_id AS calibrationId, specification_id AS specificationId, second_photo_sha256 AS secondPhotoSha256,
  operator, weighed_g AS weighedG, scale_line AS scaleLine
  FROM captures`;

export function getCapture({ db }: Store, id: string): Capture {
  return found(db.prepare<[string], Capture>(`${CAPTURES} WHERE id = ?`).get(id), 'capture');
}

/** Oldest first, without the undone ones. */
export function capturesOfLot({ db }: Store, lotId: string): Capture[] {
  return db
    .prepare<[string], Capture>(`${CAPTURES} WHERE lot_id = ? AND undone_at IS NULL ORDER BY sequence`)
    .all(lotId);
}

function refuseRepeatedPhoto({ db }: Store, lotId: string, photoSha256: string): void {
  const sql = `${CAPTURES} WHERE lot_id = ? AND undone_at IS NULL AND photo_sha256 = ?`;
  const twin = db.prepare<[string, string], Capture>(sql).get(lotId, photoSha256);
  if (!twin) return;
  const as = twin.source === 'photo' ? `, as ${twin.sourceName}` : '';
  throw new LycoError('already-saved', `This picture is already in the lot${as}, so it was not counted again.`);
}

/** Stores a capture whole or not at all, and gives its id. */
export async function saveCapture(
  store: Store,
  { photo, fruits, forestSha256, ...capture }: NewCapture,
): Promise<string> {
  if (isSimulatedLot(store, capture.lotId) !== (capture.source === 'simulator')) {
    throw new LycoError('mixed-lot', 'Simulated and real fruit cannot share a lot. Choose another lot.');
  }
  const row = { ...UNATTENDED, ...capture, id: randomUUID(), takenAt: store.now(), photoSha256: sha256Of(photo) };
  const insert = store.db.transaction(() => {
    refuseRepeatedPhoto(store, row.lotId, row.photoSha256);
    store.db
      .prepare(
        `INSERT INTO captures (id, lot_id, source, source_name, taken_at, width, height, photo_sha256, model_sha256,
         convention, mm_per_px, calibration_id, specification_id, operator, weighed_g, scale_line)
       VALUES (@id, @lotId, @source, @sourceName, @takenAt, @width, @height, @photoSha256, @modelSha256,
         @convention, @mmPerPx, @calibrationId, @specificationId, @operator, @weighedG, @scaleLine)`,
      )
      .run(row);
    insertFruit(store, row.id, fruits, forestSha256);
  });
  try {
    await store.photos.write(row.photoSha256, photo);
    insert.immediate();
    return row.id;
  } catch (error) {
    throw storageFailure(`Nothing of this picture was saved in ${store.dataDir}`, error);
  }
}

export async function saveSecondView(
  store: Store,
  id: string,
  photo: Uint8Array,
  merged: StoredFruit[],
): Promise<void> {
  const sha256 = sha256Of(photo);
  try {
    await store.photos.write(sha256, photo);
    store.db.transaction(() => {
      store.db.prepare('UPDATE captures SET second_photo_sha256 = ? WHERE id = ?').run(sha256, id);
      for (const fruit of merged) saveCorrected(store, { kind: 'second-view', by: null }, fruit);
    })();
  } catch (error) {
    throw storageFailure(`The second side was not saved in ${store.dataDir}`, error);
  }
}

export function setCaptureUndone(store: Store, id: string, undone: boolean): Capture {
  const { lotId, photoSha256, undoneAt } = getCapture(store, id);
  if (!undone && undoneAt) refuseRepeatedPhoto(store, lotId, photoSha256);
  store.db.prepare('UPDATE captures SET undone_at = ? WHERE id = ?').run(undone ? store.now() : null, id);
  return getCapture(store, id);
}

export function undoLastCapture(store: Store, lotId: string): Capture {
  return setCaptureUndone(store, found(capturesOfLot(store, lotId).at(-1), 'capture to undo').id, true);
}
