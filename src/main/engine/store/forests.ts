import type { ForestRecord } from '@/contract/teaching';
import type { Trial } from '@/core/shape/teaching';
import { sha256Of } from '../sha256';
import { type LoadedForest, parseForest, readForest, serialiseForest, type TaughtForest } from '../shape/forest-file';
import { found } from './database';
import type { Store } from './store';

/** Keeps a forest without putting it to use, and gives its hash. */
export function saveForest(store: Store, forest: TaughtForest, trial: Trial): string {
  const body = serialiseForest(forest);
  const sha256 = sha256Of(body);
  store.db
    .prepare(
      `INSERT INTO forests (sha256, created_at, labelled_fruit, trial, body) VALUES (?, ?, ?, ?, ?)
     ON CONFLICT (sha256) DO UPDATE SET trial = excluded.trial`,
    )
    .run(sha256, store.now(), forest.labelledFruit, JSON.stringify(trial), body);
  return sha256;
}

/** Newest first. */
export function listForests({ db }: Store): ForestRecord[] {
  type Row = Omit<ForestRecord, 'trial' | 'wasAdopted'> & { trial: string; wasAdopted: number };
  const rows = db.prepare<[], Row>(
    `SELECT sha256, created_at AS createdAt, labelled_fruit AS labelledFruit, trial,
       sha256 IN (SELECT sha256 FROM forest_adoptions) AS wasAdopted
     FROM forests ORDER BY sequence DESC`,
  );
  return rows.all().map((row) => ({ ...row, trial: JSON.parse(row.trial), wasAdopted: row.wasAdopted === 1 }));
}

/** Null while the default forest is in use. */
export function adoptedSha256({ db }: Store): string | null {
  return (
    db.prepare<[], string | null>('SELECT sha256 FROM forest_adoptions ORDER BY sequence DESC').pluck().get() ?? null
  );
}

export async function loadForest(store: Store, sha256 = adoptedSha256(store)): Promise<LoadedForest> {
  if (!sha256) return readForest();
  const body = store.db.prepare<[string], string>('SELECT body FROM forests WHERE sha256 = ?').pluck().get(sha256);
  return parseForest(found(body, 'forest'), sha256);
}

export async function adoptForest(store: Store, sha256: string | null): Promise<void> {
  // Loaded first, so that a forest which cannot be used is never the one in use.
  await loadForest(store, sha256);
  store.db.prepare('INSERT INTO forest_adoptions (sha256, adopted_at) VALUES (?, ?)').run(sha256, store.now());
}
