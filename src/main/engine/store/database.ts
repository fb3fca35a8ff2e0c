import { existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { LycoError } from '@/contract/errors';
import { databaseFile } from './data-dir';
import firstSchema from './migrations/001-first-schema.sql?raw';
import desk from './migrations/002-desk.sql?raw';
import exchange from './migrations/003-exchange.sql?raw';
import upkeep from './migrations/004-upkeep.sql?raw';
import { damagedDatabase, storageFailure } from './storage-failure';

export { storageFailure };
export type Database = Sqlite.Database;

/** A database's `user_version` is how many of these it has had. A released one is never edited. */
export const MIGRATIONS = [firstSchema, desk, exchange, upkeep];

/** How long a write waits for another process's. */
const BUSY_TIMEOUT_MS = 15_000;

function versionOf(db: Database): number {
  return Number(db.pragma('user_version', { simple: true }));
}

/** Through a second connection, because the first holds the write lock and a copy cannot be made inside that. */
function keepCopy(file: string, version: number): void {
  const copy = path.join(path.dirname(file), 'before-migration', `format-${version}.db`);
  const partial = `${copy}.partial`;
  const reader = new Sqlite(file, { readonly: true });
  try {
    mkdirSync(path.dirname(copy), { recursive: true, mode: 0o700 });
    writeFileSync(partial, '', { mode: 0o600 });
    reader.pragma('synchronous = FULL');
    reader.prepare('VACUUM INTO ?').run(partial);
    renameSync(partial, copy);
  } catch (error) {
    if (existsSync(partial)) rmSync(partial);
    throw storageFailure('The database was not updated, because it could not be backed up first', error);
  } finally {
    reader.close();
  }
}

function migrate(db: Database, migrations: string[]): void {
  db.transaction(() => {
    // The version is read again under the write lock: the app and the CLI may start together.
    const version = versionOf(db);
    if (version > 0 && version < migrations.length) keepCopy(db.name, version);
    for (const migration of migrations.slice(version)) db.exec(migration);
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
}

function prepare(db: Database, migrations: string[]): void {
  const version = versionOf(db);
  if (version > migrations.length) {
    throw new LycoError(
      'newer-database',
      `${db.name} was written by a newer Lyco: it has format ${version}, and this Lyco reads up to ${migrations.length}. Update Lyco to open it.`,
    );
  }
  db.pragma('journal_mode = WAL');
  db.pragma('synchronous = FULL');
  db.pragma('foreign_keys = ON');
  if (version < migrations.length) migrate(db, migrations);
}

/** SQLite takes a lost or emptied file for a new database, and the station would seem never to have held a lot. */
function createIfNew(dataDir: string): void {
  const file = databaseFile(dataDir);
  if (statSync(file, { throwIfNoEntry: false })?.size) return;
  if (existsSync(path.join(dataDir, 'photos')))
    throw damagedDatabase(`${file} is missing or empty, though there are photos beside it`);
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  // SQLite gives its other files the same mode.
  writeFileSync(file, '', { flag: 'a', mode: 0o600 });
}

export function openDatabase(dataDir: string, migrations = MIGRATIONS): Database {
  let db: Database | undefined;
  try {
    createIfNew(dataDir);
    db = new Sqlite(databaseFile(dataDir), { timeout: BUSY_TIMEOUT_MS });
    prepare(db, migrations);
    return db;
  } catch (error) {
    db?.close();
    throw storageFailure(`Cannot open ${databaseFile(dataDir)}`, error);
  }
}

export function found<T>(row: T | undefined, what: string): T {
  if (row === undefined) throw new LycoError('not-found', `There is no such ${what}.`);
  return row;
}
