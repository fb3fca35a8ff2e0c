/** Writes the parts that an archived lot brings. All of it runs in the caller's transaction, which a `Clash` undoes. */
import type { Conflict } from '@/contract/archives';
import type { Database } from '../../store/database';
import { kindOf, partOf, statesOf } from './lineage';
import type { ArchivedLot } from './open-lot';
import {
  keyOf,
  LOT_TABLE_NAMES,
  type LotRows,
  type LotTableName,
  type Row,
  readLotRows,
  TABLES,
  type TableName,
  writeRows,
} from './tables';

export class Clash extends Error {
  constructor(readonly conflicts: Conflict[]) {
    super('The lot conflicts with what is here');
  }
}

const SIGNATURE_TABLES: readonly LotTableName[] = ['revisions', 'revision_photos', 'reopenings'];
const RECORD_TABLES = LOT_TABLE_NAMES.filter((table) => !SIGNATURE_TABLES.includes(table));

const byKey = (table: TableName) => TABLES[table].key.map((column) => `${column} = @${column}`).join(' AND ');

/** Marked as imported, so that another bench's camera or version 2 never becomes the one in use here. */
function addShared(db: Database, rows: LotRows): void {
  for (const table of ['calibrations', 'specifications', 'forests'] as const) {
    const bodyOf = db.prepare(`SELECT body FROM ${table} WHERE ${byKey(table)}`).pluck();
    if (rows[table].some((row) => (bodyOf.get(row) ?? row.body) !== row.body)) throw new Clash([{ kind: 'altered' }]);
    const missing = rows[table].filter((row) => bodyOf.get(row) === undefined);
    writeRows(db, table, table === 'forests' ? missing : missing.map((row) => ({ ...row, imported: 1 })));
  }
  const isNew = db.prepare(`SELECT 1 FROM calibrations WHERE id = @calibration_id AND imported
    AND NOT EXISTS (SELECT 1 FROM checks WHERE ${byKey('checks')})`);
  writeRows(
    db,
    'checks',
    rows.checks.filter((row) => isNew.get(row)),
  );
}

function refuseTraysOfOtherLots(db: Database, lotId: string, trays: Row[]): void {
  const holder = db.prepare<[Row[string], string], string>(
    'SELECT code FROM captures JOIN lots ON lots.id = lot_id WHERE captures.id = ? AND lot_id != ?',
  );
  for (const { id, taken_at } of trays) {
    const code = holder.pluck().get(id, lotId);
    if (code !== undefined) throw new Clash([{ kind: 'tray-elsewhere', about: { code, time: String(taken_at) } }]);
  }
}

function writeRecords(db: Database, ours: LotRows, theirs: LotRows): void {
  const staying = new Set(theirs.fruit.map(({ id }) => id));
  for (const table of RECORD_TABLES.toReversed()) {
    const [kept, remove] = [
      new Set(theirs[table].map((row) => keyOf(table, row))),
      db.prepare(`DELETE FROM ${table} WHERE ${byKey(table)}`),
    ];
    // A correction stays for as long as its fruit does.
    const leaving = ours[table].filter(
      (row) => !kept.has(keyOf(table, row)) && !(table === 'corrections' && staying.has(row.fruit_id)),
    );
    for (const row of leaving) remove.run(row);
  }
  for (const table of RECORD_TABLES) {
    // Only a row of this lot may be updated. One that has the key of another lot's row fails as a repeat.
    const held = new Set(ours[table].map((row) => keyOf(table, row)));
    const isHeld = (row: Row) => held.has(keyOf(table, row));
    if (table !== 'corrections') writeRows(db, table, theirs[table].filter(isHeld), TABLES[table].key);
    writeRows(
      db,
      table,
      theirs[table].filter((row) => !isHeld(row)),
    );
  }
}

const specificationsIn = ({ captures }: LotRows) =>
  new Set(captures.filter((tray) => !tray.undone_at).map((tray) => tray.specification_id)).size;

/** A signature covers exactly what its station held. Ids in other systems are not signed. */
function isSameRecords(merged: LotRows, theirs: LotRows): boolean {
  const [here, there] = [merged, theirs].map((rows) => {
    const lots = rows.lots.map((lot) => ({ ...lot, external_ids: null }));
    return [...statesOf({ ...rows, lots, revisions: [], revision_photos: [], reopenings: [] })].sort().join();
  });
  return here === there;
}

function within(rows: LotRows, parts: Set<string>): LotRows {
  const tables = LOT_TABLE_NAMES.map((table) => [table, rows[table].filter((row) => parts.has(partOf(table, row)))]);
  return { ...rows, ...Object.fromEntries(tables) };
}

export function mergeLot(db: Database, ours: LotRows, { id, rows: theirs }: ArchivedLot, taken: Set<string>): void {
  const brought = within(theirs, taken);
  if (brought.revisions.some(({ number }) => ours.revisions.some((held) => held.number === number))) {
    throw new Clash([{ kind: 'signed-twice' }]);
  }
  addShared(db, theirs);
  if (!taken.size) return;
  refuseTraysOfOtherLots(db, id, brought.captures);
  const isOfNewRevision = (row: Row) => taken.has(`revision:${row.revision_id}`);
  writeRows(
    db,
    'reopenings',
    brought.reopenings.filter((row) => !isOfNewRevision(row)),
  );
  writeRecords(db, within(ours, taken), brought);

  const merged = readLotRows(db, id);
  if (specificationsIn(merged) > Math.max(1, specificationsIn(ours), specificationsIn(theirs))) {
    throw new Clash([{ kind: 'two-specifications' }]);
  }
  const arrivesSigned = brought.revisions.some((row) => !theirs.reopenings.some((each) => each.revision_id === row.id));
  if (arrivesSigned && !isSameRecords(merged, theirs)) throw new Clash([{ kind: 'signed-there' }]);
  writeRows(db, 'revisions', brought.revisions);
  writeRows(db, 'revision_photos', brought.revision_photos);
  writeRows(db, 'reopenings', brought.reopenings.filter(isOfNewRevision));
}

export function reopensSignedLot(ours: LotRows, taken: Set<string>): boolean {
  return [...taken].some(
    (part) => kindOf(part) === 'reopening' && ours.revisions.some(({ id }) => part === `reopening:${id}`),
  );
}
