import { sha256Of } from '../sha256';
import type { Store } from '../store/store';

export type Row = { id: string } & Record<string, unknown>;

const CAPTURES = 'SELECT id FROM captures WHERE lot_id = @lotId';
const FRUIT = `SELECT id FROM fruit WHERE capture_id IN (${CAPTURES})`;
const ofLot = (table: string) => `SELECT * FROM ${table} WHERE lot_id = @lotId ORDER BY rowid`;

/** A specification's version and a calibration's camera are names that another station may change on import. */
const QUERIES = {
  lots: 'SELECT id, code, variety, grower, plot, simulated, created_at FROM lots WHERE id = @lotId',
  captures: ofLot('captures'),
  fruit: `SELECT * FROM fruit WHERE capture_id IN (${CAPTURES}) ORDER BY sequence`,
  fruit_pictures: `SELECT fruit_id AS id, outline, thumbnail FROM fruit_pictures WHERE fruit_id IN (${FRUIT})`,
  grades: `SELECT fruit_id AS id, * FROM grades WHERE fruit_id IN (${FRUIT})`,
  corrections: `SELECT * FROM corrections WHERE fruit_id IN (${FRUIT}) ORDER BY sequence`,
  lot_events: ofLot('lot_events'),
  rescorings: ofLot('rescorings'),
  rescores: 'SELECT * FROM rescores WHERE rescoring_id IN (SELECT id FROM rescorings WHERE lot_id = @lotId)',
  repeats: ofLot('repeats'),
  specifications: `SELECT id, body FROM specifications
    WHERE id IN (SELECT specification_id FROM captures WHERE lot_id = @lotId)`,
  calibrations:
    'SELECT id, body FROM calibrations WHERE id IN (SELECT calibration_id FROM captures WHERE lot_id = @lotId)',
};

export type Table = keyof typeof QUERIES;
export type Tables = Record<Table, Row[]>;
const TABLES = Object.keys(QUERIES) as Table[];

/** The signed copy of a lot. */
export interface Records {
  format: 1;
  tables: Tables;
  /** The full frames that were there to be signed. Others had expired. */
  photos: string[];
}

/** Sequence numbers are a station's own, and pictures stand as their hashes. */
function portable({ sequence: _, ...row }: Row): Row {
  for (const [column, value] of Object.entries(row)) if (value instanceof Uint8Array) row[column] = sha256Of(value);
  return row as Row;
}

export function tablesOfLot({ db }: Store, lotId: string): Tables {
  const rowsOf = (table: Table) => Array.from(db.prepare<[object], Row>(QUERIES[table]).iterate({ lotId }), portable);
  return db.transaction(() => Object.fromEntries(TABLES.map((table) => [table, rowsOf(table)])) as Tables)();
}

export function photosNamedBy({ captures }: Tables): string[] {
  const hashes = captures.flatMap((capture) => [capture.photo_sha256, capture.second_photo_sha256]);
  return [...new Set(hashes.filter((sha256) => typeof sha256 === 'string'))];
}

export interface Difference {
  table: Table;
  id: string;
  change: 'added' | 'removed' | { columns: string[] };
}

/** Only what was signed is compared, so a column or table that a later Lyco adds breaks no signature. */
export function differences(signed: Partial<Tables>, present: Tables): Difference[] {
  return TABLES.filter((table) => signed[table]).flatMap((table) => {
    const unmatched = new Map(present[table].map((row) => [row.id, row]));
    const changed = (signed[table] ?? []).flatMap((row): Difference[] => {
      const now = unmatched.get(row.id);
      if (!now) return [{ table, id: row.id, change: 'removed' }];
      unmatched.delete(row.id);
      const columns = Object.keys(row).filter((column) => row[column] !== now[column]);
      return columns.length ? [{ table, id: row.id, change: { columns } }] : [];
    });
    return [...changed, ...[...unmatched.keys()].map((id): Difference => ({ table, id, change: 'added' }))];
  });
}
