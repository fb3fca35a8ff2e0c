import { randomUUID } from 'node:crypto';
import { LycoError } from '@/contract/errors';
import type { Author } from '@/contract/lot-history';
import { LOT_NAMES, type Lot, type LotDetails, type LotQuery, type NewLot, type Page } from '@/contract/lots';
import { type FruitGroup, tallyGroups } from '@/core/statistics/tally';
import { found } from './database';
import { COUNTED_FRUIT } from './fruit';
import { recordLotEvent } from './lot-events';
import { refuseSignedLot } from './signed-lots';
import type { Store } from './store';
import { presentVariety } from './varieties';

export type LotHead = Omit<Lot, 'tallies'>;
type LotRow = Omit<LotHead, 'simulated' | 'externalIds'> & { simulated: number; externalIds: string };

const LOT_ROWS = `SELECT id, code, variety, grower, plot, external_ids AS externalIds, simulated, created_at AS createdAt,
  (SELECT number FROM signed_lots WHERE lot_id = lots.id) AS signedRevision FROM lots`;

function headOf(row: LotRow): LotHead {
  return { ...row, simulated: row.simulated === 1, externalIds: JSON.parse(row.externalIds) };
}

function withTallies({ db }: Store, head: LotHead): Lot {
  const groups = db.prepare<[string], FruitGroup>(
    `SELECT presentation, ripeness, coalesce(given_note, note) AS note,
       measurements ->> '$.shape.reason' AS noNote, measurements ->> '$.colourCalibrated' AS colourCalibrated,
       count(*) AS count
     FROM ${COUNTED_FRUIT} WHERE lot_id = ? GROUP BY 1, 2, 3, 4, 5`,
  );
  return { ...head, tallies: tallyGroups(groups.all(head.id)) };
}

/** A lot without its tallies, which reads none of its fruit. */
export function getLotHead({ db }: Store, id: string): LotHead {
  return headOf(found(db.prepare<[string], LotRow>(`${LOT_ROWS} WHERE id = ?`).get(id), 'lot'));
}

export function getLot(store: Store, id: string): Lot {
  return withTallies(store, getLotHead(store, id));
}

export function findLot({ db }: Store, code: string, simulated: boolean): LotHead | null {
  const byCode = db.prepare<[string, number], LotRow>(`${LOT_ROWS} WHERE code = ? AND simulated = ?`);
  const row = byCode.get(code, Number(simulated));
  return row ? headOf(row) : null;
}

export function isSimulatedLot(store: Store, id: string): boolean {
  return getLotHead(store, id).simulated;
}

/** The lot with this code, made if there is none. Simulated lots have codes of their own. */
export function openLot(store: Store, { code, variety: given, simulated }: NewLot): Lot {
  const variety = presentVariety(store, given);
  store.db
    .prepare(
      'INSERT INTO lots (id, code, variety, simulated, created_at) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING',
    )
    .run(randomUUID(), code, variety, Number(simulated), store.now());
  const lot = found(findLot(store, code, simulated) ?? undefined, 'lot');
  if (!variety || variety === presentVariety(store, lot.variety)) return withTallies(store, lot);
  if (lot.variety) throw new LycoError('mixed-lot', `Lot ${code} already exists, and its variety is ${lot.variety}.`);
  setLotDetails(store, lot.id, { variety }, { by: null });
  return getLot(store, lot.id);
}

/** Changes what is given and records each changed name. External ids are merged into those that the lot has. */
export function setLotDetails(store: Store, id: string, details: LotDetails, author: Author): LotHead {
  const change = store.db.transaction(() => {
    const lot = getLotHead(store, id);
    const wanted = { ...details, variety: details.variety && presentVariety(store, details.variety) };
    for (const field of LOT_NAMES) {
      const [from, to] = [lot[field], wanted[field]];
      if (to === undefined || to === from || details[field] === from) continue;
      refuseSignedLot(store, id);
      if (field === 'code' && findLot(store, to, lot.simulated)) {
        throw new LycoError('mixed-lot', `Another lot already has the code ${to}.`);
      }
      store.db.prepare(`UPDATE lots SET ${field} = ? WHERE id = ?`).run(to, id);
      recordLotEvent(store, id, author, { kind: 'details', field, from, to });
    }
    if (!details.externalIds) return;
    const merged = JSON.stringify({ ...lot.externalIds, ...details.externalIds });
    store.db.prepare('UPDATE lots SET external_ids = ? WHERE id = ?').run(merged, id);
  });
  change.immediate();
  return getLotHead(store, id);
}

/** Newest first. */
export function listLots(store: Store, { search, simulated, limit }: LotQuery): Page<Lot> {
  // instr and not LIKE, so that % and _ in a search are ordinary characters.
  const matching = 'WHERE simulated = @simulated AND instr(lower(code || char(10) || variety), lower(@search))';
  const values = { search: search.trim(), simulated: Number(simulated), limit };
  const rows = store.db.prepare<[object], LotRow>(`${LOT_ROWS} ${matching} ORDER BY sequence DESC LIMIT @limit`);
  return {
    items: rows.all(values).map((row) => withTallies(store, headOf(row))),
    total: Number(store.db.prepare(`SELECT count(*) FROM lots ${matching}`).pluck().get(values)),
  };
}
