import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { sha256Of } from '@/main/engine/sha256';
import type { Store } from '@/main/engine/store/store';

export function tableNames({ db }: Store): string[] {
  const sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name";
  return db.prepare<[], string>(sql).pluck().all();
}

/** Every row of these tables and the hash of every photo's bytes, read with none of the product's own queries. */
export function contentsOf(store: Store, tables = tableNames(store), without: string[] = []) {
  const plain = (row: object) =>
    JSON.stringify(
      Object.entries(row).flatMap(([name, value]) =>
        without.includes(name) ? [] : [name, Buffer.isBuffer(value) ? sha256Of(value) : value],
      ),
    );
  const rowsOf = (table: string) => store.db.prepare<[], object>(`SELECT * FROM ${table}`).all().map(plain);
  const files = readdirSync(store.dataDir, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /^photos.\w\w.\w{64}$/.test(name),
  );
  return {
    rows: Object.fromEntries(tables.map((table) => [table, rowsOf(table)])),
    photos: files.sort().map((name) => sha256Of(readFileSync(path.join(store.dataDir, name)))),
  };
}
