/** Which tables travel with a lot, and how their rows are found and grouped. */
import type { Database } from '../../store/database';

export type Value = string | number | Buffer | null;
export type Row = Record<string, Value>;

/** A part of a lot is taken or kept as a whole. Those of the last four kinds never change once made. */
export type PartKind = 'lot' | 'tray' | 'fruit' | 'rescoring' | 'event' | 'repeat' | 'revision' | 'reopening';
export const FIXED_PARTS: readonly string[] = ['event', 'repeat', 'revision', 'reopening'] satisfies PartKind[];

interface TravellingTable {
  key: string[];
  /** True of the rows that belong to the lot `@lot`. */
  where: string;
  /** For a table without rowids. */
  order?: string;
}

interface LotTable extends TravellingTable {
  /** The kind of part that a row belongs to, and the column that says which one. */
  part: [PartKind, string];
}

const TRAYS = 'SELECT id FROM captures WHERE lot_id = @lot';
const FRUIT = `SELECT id FROM fruit WHERE capture_id IN (${TRAYS})`;
const CALIBRATIONS = 'SELECT calibration_id FROM captures WHERE lot_id = @lot';
const OF_LOT = 'lot_id = @lot';
const OF_FRUIT = `fruit_id IN (${FRUIT})`;
const OF_REVISION = 'revision_id IN (SELECT id FROM revisions WHERE lot_id = @lot)';
/** Grading a lot again leaves the former specification and forest named only in its history. */
const inHistory = (name: string) =>
  `EXISTS (SELECT 1 FROM lot_events WHERE lot_id = @lot AND instr(lot_events.body, ${name}))`;

/** What many lots refer to. Such a row is added if it is missing, and never changed. */
export const SHARED_TABLES = {
  calibrations: { key: ['id'], where: `id IN (${CALIBRATIONS})` },
  checks: { key: ['calibration_id', 'checked_at', 'place'], where: `calibration_id IN (${CALIBRATIONS})` },
  specifications: {
    key: ['id'],
    where: `id IN (SELECT specification_id FROM captures WHERE lot_id = @lot) OR ${inHistory('specifications.id')}`,
  },
  forests: {
    key: ['sha256'],
    where: `sha256 IN (SELECT forest_sha256 FROM grades WHERE ${OF_FRUIT}) OR ${inHistory('forests.sha256')}`,
  },
} satisfies Record<string, TravellingTable>;

/** In the order in which they can be written: parents first, and last the signatures that freeze the rest. */
export const LOT_TABLES = {
  lots: { key: ['id'], where: 'id = @lot', part: ['lot', 'id'] },
  captures: { key: ['id'], where: OF_LOT, part: ['tray', 'id'] },
  fruit: { key: ['id'], where: `capture_id IN (${TRAYS})`, part: ['fruit', 'id'] },
  fruit_pictures: { key: ['fruit_id'], where: OF_FRUIT, order: 'fruit_id', part: ['fruit', 'fruit_id'] },
  grades: { key: ['fruit_id'], where: OF_FRUIT, order: 'fruit_id', part: ['fruit', 'fruit_id'] },
  corrections: { key: ['id'], where: OF_FRUIT, part: ['fruit', 'fruit_id'] },
  lot_events: { key: ['id'], where: OF_LOT, part: ['event', 'id'] },
  rescorings: { key: ['id'], where: OF_LOT, part: ['rescoring', 'id'] },
  rescores: {
    key: ['id'],
    where: 'rescoring_id IN (SELECT id FROM rescorings WHERE lot_id = @lot)',
    part: ['rescoring', 'rescoring_id'],
  },
  repeats: { key: ['id'], where: OF_LOT, part: ['repeat', 'id'] },
  revisions: { key: ['id'], where: OF_LOT, part: ['revision', 'id'] },
  revision_photos: {
    key: ['revision_id', 'photo_sha256'],
    where: OF_REVISION,
    order: 'revision_id, photo_sha256',
    part: ['revision', 'revision_id'],
  },
  reopenings: { key: ['revision_id'], where: OF_REVISION, order: 'revision_id', part: ['reopening', 'revision_id'] },
} satisfies Record<string, LotTable>;

/** These belong to a station. A test fails for a table that is in none of the three lists. */
export const LOCAL_TABLES = [
  ...['settings', 'people', 'pins', 'pin_events', 'known_keys'],
  ...['bench_actions', 'benches', 'forest_adoptions', 'former_varieties', 'variety_references'],
  ...['lot_summaries', 'lot_figures', 'lot_lineages', 'expired_photos'],
];

export type LotTableName = keyof typeof LOT_TABLES;
export type TableName = keyof typeof SHARED_TABLES | LotTableName;
export type LotRows = Record<TableName, Row[]>;

export const TABLES: Record<TableName, TravellingTable> = { ...SHARED_TABLES, ...LOT_TABLES };
export const LOT_TABLE_NAMES = Object.keys(LOT_TABLES) as LotTableName[];

export function keyOf(table: TableName, row: Row): string {
  return TABLES[table].key.map((column) => row[column]).join(' ');
}

/** Every row of a lot, without the two columns that mean something only in this database. */
export function readLotRows(db: Database, lot: string): LotRows {
  const tables = Object.entries(TABLES).map(([name, { where, order = 'rowid' }]) => {
    const rows = db.prepare<[object], Row>(`SELECT * FROM ${name} WHERE ${where} ORDER BY ${order}`).all({ lot });
    return [name, rows.map(({ sequence: _sequence, imported: _imported, ...row }) => row)];
  });
  return Object.fromEntries(tables);
}

export function photosOf({ captures, revision_photos }: LotRows): string[] {
  const named = [...captures, ...revision_photos].flatMap((row) => [row.photo_sha256, row.second_photo_sha256]);
  return [...new Set(named.filter((sha256) => typeof sha256 === 'string'))];
}

/** Column names come from the database's own schema, never from the rows. With `key`, a row that exists is updated. */
export function writeRows(db: Database, table: string, rows: Row[], key?: string[]): void {
  if (!rows.length) return;
  const known = db.prepare<[string], string>('SELECT name FROM pragma_table_info(?)').pluck().all(table);
  const unknown = Object.keys(rows[0]).find((name) => !known.includes(name));
  if (!known.length || unknown) throw new Error(`it has an unknown table or column in ${table}`);
  const columns = known.filter((name) => name in rows[0]);
  const updates = columns.filter((name) => !key?.includes(name)).map((name) => `"${name}" = excluded."${name}"`);
  const onConflict = key && updates.length ? `ON CONFLICT (${key}) DO UPDATE SET ${updates}` : '';
  const names = columns.map((name) => `"${name}"`);
  const insert = db.prepare(`INSERT INTO "${table}" (${names}) VALUES (${columns.map(() => '?')}) ${onConflict}`);
  for (const row of rows) insert.run(columns.map((name) => row[name]));
}
