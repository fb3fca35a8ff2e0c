import { randomUUID } from 'node:crypto';
import { LycoError } from '@/contract/errors';
import type { Lot, LotQuery, NewLot, Page } from '@/contract/lots';
import { type FruitGroup, tallyGroups } from '@/core/statistics/tally';
import { found } from './database';
import { COUNTED_FRUIT } from './fruit';
import type { Store } from './store';

type LotRow = Omit<Lot, 'simulated' | 'tallies'> & { simulated: number };

const LOT_ROWS = 'SELECT id, code, variety, simulated, created_at AS createdAt FROM lots';

function lotOf({ db }: Store, row: LotRow): Lot {
  const groups = db.prepare<[string], FruitGroup>(
    `SELECT presentation, ripeness, coalesce(given_note, note) AS note,
       measurements ->> '$.shape.reason' AS noNote, measurements ->> '$.colourCalibrated' AS colourCalibrated,
       count(*) AS count
     FROM ${COUNTED_FRUIT} WHERE lot_id = ? GROUP BY 1, 2, 3, 4, 5`,
  );
  return { ...row, simulated: row.simulated === 1, tallies: tallyGroups(groups.all(row.id)) };
}

export function getLot(store: Store, id: string): Lot {
  return lotOf(store, found(store.db.prepare<[string], LotRow>(`${LOT_ROWS} WHERE id = ?`).get(id), 'lot'));
}

export function isSimulatedLot({ db }: Store, id: string): boolean {
  return found(db.prepare('SELECT simulated FROM lots WHERE id = ?').pluck().get(id), 'lot') === 1;
}

/** The lot with this code, made if there is none. Simulated lots have codes of their own. */
export function openLot(store: Store, { code, variety, simulated }: NewLot): Lot {
  const { db } = store;
  db.prepare(
    'INSERT INTO lots (id, code, variety, simulated, created_at) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING',
  ).run(randomUUID(), code, variety, Number(simulated), store.now());
  const byCode = db.prepare<[string, number], LotRow>(`${LOT_ROWS} WHERE code = ? AND simulated = ?`);
  const row = found(byCode.get(code, Number(simulated)), 'lot');
  if (!variety || variety === row.variety) return lotOf(store, row);
  if (row.variety) throw new LycoError('mixed-lot', `Lot ${code} already exists, and its variety is ${row.variety}.`);
  db.prepare('UPDATE lots SET variety = ? WHERE id = ?').run(variety, row.id);
  return lotOf(store, { ...row, variety });
}

/** Newest first. */
export function listLots(store: Store, { search, simulated, limit }: LotQuery): Page<Lot> {
  // instr and not LIKE, so that % and _ in a search are ordinary characters.
  const matching = 'WHERE simulated = @simulated AND instr(lower(code || char(10) || variety), lower(@search))';
  const values = { search: search.trim(), simulated: Number(simulated), limit };
  const rows = store.db.prepare<[object], LotRow>(`${LOT_ROWS} ${matching} ORDER BY sequence DESC LIMIT @limit`);
  return {
    items: rows.all(values).map((row) => lotOf(store, row)),
    total: Number(store.db.prepare(`SELECT count(*) FROM lots ${matching}`).pluck().get(values)),
  };
}
