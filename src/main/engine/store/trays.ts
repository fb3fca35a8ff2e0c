import type { StoredFruit } from '@/contract/lots';
import type { Entry } from '@/core/counting/ledger';
import { getFruit } from './fruit';
import type { Store } from './store';

/** What a camera has counted and may still show. */
export interface BenchState {
  trayId: string | null;
  entries: Entry[];
  /** The last label that it read, so that one left lying in view opens its lot only once. */
  code: string | null;
}

export function readBench({ db }: Store, camera: string): BenchState {
  const body = db.prepare<[string], string>('SELECT body FROM benches WHERE camera = ?').pluck().get(camera);
  return body ? JSON.parse(body) : { trayId: null, entries: [], code: null };
}

export function writeBench({ db }: Store, camera: string, state: BenchState): void {
  db.prepare(
    'INSERT INTO benches (camera, body) VALUES (?, ?) ON CONFLICT DO UPDATE SET body = excluded.body WHERE body != excluded.body',
  ).run(camera, JSON.stringify(state));
}

export interface RecordedFruit {
  fruit: StoredFruit;
  lotId: string;
  isUndone: boolean;
}

/** The view of a fruit that now stands for it. There is none if its lot has been deleted. */
export function recordOf(store: Store, firstId: string): RecordedFruit | undefined {
  const row = store.db
    .prepare<[{ firstId: string }], { id: string; lotId: string; isUndone: number }>(
      `SELECT fruit.id, lot_id AS lotId, undone_at IS NOT NULL AS isUndone FROM fruit JOIN captures ON captures.id = capture_id
       WHERE fruit.id = @firstId OR same_as = @firstId ORDER BY isUndone, fruit.sequence DESC`,
    )
    .get({ firstId });
  return row && { fruit: getFruit(store, row.id), lotId: row.lotId, isUndone: !!row.isUndone };
}

export function firstIdOf({ db }: Store, fruitId: string): string {
  return db.prepare<[string], string | null>('SELECT same_as FROM fruit WHERE id = ?').pluck().get(fruitId) ?? fruitId;
}

/** Of the views of each fruit of this capture, makes only the last count that is not undone. */
export function settleViews({ db }: Store, captureId: string): void {
  const isReplaced = `EXISTS (SELECT 1 FROM fruit AS later JOIN captures ON captures.id = later.capture_id
    WHERE later.same_as = coalesce(fruit.same_as, fruit.id) AND later.sequence > fruit.sequence AND undone_at IS NULL)`;
  db.prepare(
    `WITH firsts AS (SELECT same_as FROM fruit WHERE capture_id = ? AND same_as IS NOT NULL)
     UPDATE fruit SET left_out = iif(left_out IS NULL, 'replaced', NULL)
     WHERE (id IN firsts OR same_as IN firsts) AND left_out IS NOT 'removed' AND (left_out IS NOT NULL) != ${isReplaced}`,
  ).run(captureId);
}

/** The captures of a capture's tray that are in the same lot, oldest first, with the undone ones. */
export function capturesOfTray({ db }: Store, captureId: string): string[] {
  return db
    .prepare<[string], string>(
      `SELECT other.id FROM captures AS this JOIN captures AS other ON other.id = this.id OR other.tray_id = this.tray_id
       WHERE this.id = ? AND other.lot_id = this.lot_id ORDER BY other.sequence`,
    )
    .pluck()
    .all(captureId);
}

/** The newest capture of the bench, or of one lot. */
export function lastCaptureId({ db }: Store, simulated: boolean, lotId: string | null = null): string | undefined {
  return db
    .prepare<[object], string>(
      `SELECT id FROM captures WHERE undone_at IS NULL AND (source = 'simulator') = @simulated
       ${lotId ? 'AND lot_id = @lotId' : ''} ORDER BY sequence DESC`,
    )
    .pluck()
    .get({ simulated: Number(simulated), lotId });
}
