/**
 * A part's lineage is the list of states that it had each time its lot was archived. Where one station's list begins
 * with the whole of the other's, only that station has changed the part. No clock is involved.
 */
import { createHash } from 'node:crypto';
import type { Database } from '../../store/database';
import { keyOf, LOT_TABLE_NAMES, LOT_TABLES, type LotRows, type LotTableName, type Row } from './tables';

/** By part, such as "fruit:ID". */
export type Lineages = Record<string, string[]>;

/** The state of a part that has left the lot, as a tray does when it is moved. */
export const GONE = '';
const STATE_DIGITS = 16;

export function partOf(table: LotTableName, row: Row): string {
  const [kind, column] = LOT_TABLES[table].part;
  return `${kind}:${row[column]}`;
}

export const kindOf = (part: string): string => part.split(':')[0];

/** Empty columns are passed over, so that a later version can add one without changing every state. */
function digestOf(table: LotTableName, row: Row): string {
  const hash = createHash('sha256').update(`${table} ${keyOf(table, row)}`);
  for (const column of Object.keys(row).sort()) {
    const value = row[column];
    if (value === null) continue;
    const bytes = typeof value === 'number' ? String(value) : value;
    hash.update(`\n${column} ${Buffer.byteLength(bytes)} `).update(bytes);
  }
  return hash.digest('hex');
}

export function statesOf(rows: LotRows): Map<string, string> {
  const digests = new Map<string, string[]>();
  for (const table of LOT_TABLE_NAMES) {
    for (const row of rows[table]) {
      const part = partOf(table, row);
      digests.set(part, [...(digests.get(part) ?? []), digestOf(table, row)]);
    }
  }
  const stateOf = (all: string[]) =>
    createHash('sha256').update(all.sort().join()).digest('hex').slice(0, STATE_DIGITS);
  return new Map([...digests].map(([part, all]) => [part, stateOf(all)]));
}

/** Ends each lineage with the part's present state. */
export function upToDate(lineages: Lineages, rows: LotRows): Lineages {
  const states = statesOf(rows);
  const parts = [...new Set([...Object.keys(lineages), ...states.keys()])].sort().map((part) => {
    const [past, state] = [lineages[part] ?? [], states.get(part) ?? GONE];
    return [part, past.at(-1) === state ? past : [...past, state]];
  });
  return Object.fromEntries(parts);
}

export function beginsWith(lineage: string[], start: string[]): boolean {
  return start.every((state, index) => lineage[index] === state);
}

export function readLineages(db: Database, lotId: string): Lineages {
  const body = db.prepare<[string], string>('SELECT body FROM lot_lineages WHERE lot_id = ?').pluck().get(lotId);
  return JSON.parse(body ?? '{}');
}

export function saveLineages(db: Database, lotId: string, lineages: Lineages): void {
  db.prepare(
    'INSERT INTO lot_lineages (lot_id, body) VALUES (?, ?) ON CONFLICT DO UPDATE SET body = excluded.body WHERE body != excluded.body',
  ).run(lotId, JSON.stringify(lineages));
}
