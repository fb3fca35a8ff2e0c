import { randomUUID } from 'node:crypto';
import type { Score } from '@/contract/lot-findings';
import { found } from './database';
import type { Store } from './store';

export interface StoredRescoring {
  id: string;
  lotId: string;
  madeAt: string;
  madeBy: string;
  /** In the order in which they are shown. */
  sample: { id: string; station: Score; given: Score | null }[];
}

type Row = Omit<StoredRescoring, 'sample'> & { sample: string };

const ROWS = 'SELECT id, lot_id AS lotId, made_at AS madeAt, made_by AS madeBy, sample FROM rescorings';

function ofRow({ db }: Store, row: Row): StoredRescoring {
  const scores = db.prepare<[string], Score & { id: string }>(
    'SELECT fruit_id AS id, note, ripeness FROM rescores WHERE rescoring_id = ?',
  );
  const given = new Map(scores.all(row.id).map(({ id, ...score }) => [id, score]));
  const sample: (Score & { id: string })[] = JSON.parse(row.sample);
  return { ...row, sample: sample.map(({ id, ...station }) => ({ id, station, given: given.get(id) ?? null })) };
}

export function getRescoring(store: Store, id: string): StoredRescoring {
  return ofRow(store, found(store.db.prepare<[string], Row>(`${ROWS} WHERE id = ?`).get(id), 'rescoring'));
}

/** Oldest first. */
export function rescoringsOfLot(store: Store, lotId: string): StoredRescoring[] {
  const rows = store.db.prepare<[string], Row>(`${ROWS} WHERE lot_id = ? ORDER BY made_at, rowid`).all(lotId);
  return rows.map((row) => ofRow(store, row));
}

export function insertRescoring(store: Store, lotId: string, by: string, sample: (Score & { id: string })[]): string {
  const id = randomUUID();
  store.db
    .prepare('INSERT INTO rescorings (id, lot_id, made_at, made_by, sample) VALUES (?, ?, ?, ?, ?)')
    .run(id, lotId, store.now(), by, JSON.stringify(sample));
  return id;
}

export function saveScore(store: Store, rescoringId: string, fruitId: string, { note, ripeness }: Score): void {
  store.db
    .prepare(
      `INSERT INTO rescores (id, rescoring_id, fruit_id, note, ripeness, made_at) VALUES (?, ?, ?, ?, ?, ?)
       ON CONFLICT (rescoring_id, fruit_id)
       DO UPDATE SET note = excluded.note, ripeness = excluded.ripeness, made_at = excluded.made_at`,
    )
    .run(randomUUID(), rescoringId, fruitId, note, ripeness, store.now());
}
