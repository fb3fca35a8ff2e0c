import { randomUUID } from 'node:crypto';
import { LycoError } from '@/contract/errors';
import type { Capture, StoredFruit } from '@/contract/lots';
import type { Box } from '@/core/geometry/box';
import { sha256Of } from '../sha256';
import { found, storageFailure } from './database';
import { insertFruit, type NewFruit, saveCorrected } from './fruit';
import { isSimulatedLot } from './lots';
import { refuseSignedLot } from './signed-lots';
import type { Store } from './store';
import { settleViews } from './trays';

type Attendance = Pick<Capture, 'operator' | 'weighedG' | 'scaleLine'>;

const UNATTENDED: Attendance = { operator: null, weighedG: null, scaleLine: null };

export interface NewCapture
  extends Omit<Capture, 'id' | 'takenAt' | 'photoSha256' | 'secondPhotoSha256' | 'undoneAt' | keyof Attendance>,
    Partial<Attendance> {
  photo: Uint8Array;
  fruits: NewFruit[];
  forestSha256: string;
  trayId?: string;
  /** For each fruit, its first record if this is a later view of it. */
  sameAs?: (string | undefined)[];
  /** Fruit that the photo shows but that are not stored with it. */
  otherFruit?: Box[];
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

/** Only for files. Several captures may share a camera's frame, each with its own fruit. */
function refuseRepeatedPhoto(
  { db }: Store,
  { lotId, photoSha256, source }: Pick<Capture, 'lotId' | 'photoSha256' | 'source'>,
): void {
  if (source !== 'photo') return;
  const sql = `${CAPTURES} WHERE lot_id = ? AND undone_at IS NULL AND photo_sha256 = ?`;
  const twin = db.prepare<[string, string], Capture>(sql).get(lotId, photoSha256);
  if (!twin) return;

  throw new LycoError(
    'already-saved',
    `This picture is already in the lot, as ${twin.sourceName}, so it was not counted again.`,
  );
}

function refuseMixing(store: Store, { lotId, source }: Pick<Capture, 'lotId' | 'source'>): void {
  if (isSimulatedLot(store, lotId) === (source === 'simulator')) return;
  throw new LycoError('mixed-lot', 'Simulated and real fruit cannot share a lot. Choose another lot.');
}

function linkViews(store: Store, captureId: string, fruitIds: string[], sameAs: (string | undefined)[]): void {
  const link = store.db.prepare('UPDATE fruit SET same_as = ? WHERE id = ?');
  for (const [i, firstId] of sameAs.entries()) if (firstId) link.run(firstId, fruitIds[i]);
  if (sameAs.some(Boolean)) settleViews(store, captureId);
}

/** Stores a capture, with what `alongside` writes, whole or not at all, and gives its id. */
export async function saveCapture(
  store: Store,
  { photo, fruits, forestSha256, trayId, sameAs = [], otherFruit = [], ...capture }: NewCapture,
  alongside?: (captureId: string, fruitIds: string[]) => void,
): Promise<string> {
  refuseMixing(store, capture);
  refuseSignedLot(store, capture.lotId);
  const row = { ...UNATTENDED, ...capture, id: randomUUID(), takenAt: store.now(), photoSha256: sha256Of(photo) };
  const insert = store.db.transaction(() => {
    refuseRepeatedPhoto(store, row);
    store.db
      .prepare(
        `INSERT INTO captures (id, lot_id, source, source_name, taken_at, width, height, photo_sha256, model_sha256,
         convention, mm_per_px, calibration_id, specification_id, operator, weighed_g, scale_line, tray_id, other_fruit)
       VALUES (@id, @lotId, @source, @sourceName, @takenAt, @width, @height, @photoSha256, @modelSha256,
         @convention, @mmPerPx, @calibrationId, @specificationId, @operator, @weighedG, @scaleLine, @trayId, @otherFruit)`,
      )
      .run({
        ...row,
        trayId,
        otherFruit: otherFruit.length ? JSON.stringify(otherFruit.map((box) => box.map(Math.round))) : null,
      });
    const fruitIds = insertFruit(store, row.id, fruits, forestSha256);
    linkViews(store, row.id, fruitIds, sameAs);
    alongside?.(row.id, fruitIds);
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
  photo: Uint8Array,
  merged: StoredFruit[],
  operator: string | null,
): Promise<void> {
  const sha256 = sha256Of(photo);
  try {
    await store.photos.write(sha256, photo);
    store.db
      .transaction(() => {
        const update = store.db.prepare('UPDATE captures SET second_photo_sha256 = ? WHERE id = ?');
        for (const id of new Set(merged.map(({ captureId }) => captureId))) update.run(sha256, id);
        for (const fruit of merged) saveCorrected(store, { kind: 'second-view', by: operator }, fruit);
      })
      .immediate();
  } catch (error) {
    throw storageFailure(`The second side was not saved in ${store.dataDir}`, error);
  }
}

export function setCaptureUndone(store: Store, id: string, undone: boolean): Capture {
  const capture = getCapture(store, id);
  refuseSignedLot(store, capture.lotId);
  if (!undone && capture.undoneAt) refuseRepeatedPhoto(store, capture);
  store.db
    .transaction(() => {
      store.db.prepare('UPDATE captures SET undone_at = ? WHERE id = ?').run(undone ? store.now() : null, id);
      settleViews(store, id);
    })
    .immediate();
  return getCapture(store, id);
}

export function moveCapture(store: Store, id: string, lotId: string, specificationId: string | null): void {
  const moved = { ...getCapture(store, id), lotId };
  refuseMixing(store, moved);
  if (!moved.undoneAt) refuseRepeatedPhoto(store, moved);
  store.db.prepare('UPDATE captures SET lot_id = ?, specification_id = ? WHERE id = ?').run(lotId, specificationId, id);
}
