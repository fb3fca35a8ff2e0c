import { mkdirSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { LycoError, messageOf } from '@/contract/errors';
import { databaseFile } from './data-dir';
import firstSchema from './migrations/001-first-schema.sql?raw';
import desk from './migrations/002-desk.sql?raw';
import exchange from './migrations/003-exchange.sql?raw';
import upkeep from './migrations/004-upkeep.sql?raw';

export type Database = Sqlite.Database;

/** A database's `user_version` is how many of these it has had. A released one is never edited. */
export const MIGRATIONS = [firstSchema, desk, exchange, upkeep];

function versionOf(db: Database): number {
  return Number(db.pragma('user_version', { simple: true }));
}

function migrate(db: Database): void {
  // The version is read again under the write lock: the app and the CLI may start together.
  db.transaction(() => {
    for (const migration of MIGRATIONS.slice(versionOf(db))) db.exec(migration);
    db.pragma(`user_version = ${MIGRATIONS.length}`);
  }).immediate();
}

function prepare(db: Database): void {
  const version = versionOf(db);
  if (version > MIGRATIONS.length) {
    const why = `it has format ${version}, and this Lyco reads up to ${MIGRATIONS.length}`;
    throw new LycoError('newer-database', `${db.name} was written by a newer Lyco: ${why}. Update Lyco to open it.`);
  }
  db.pragma('journal_mode = WAL');
  db.pragma('synchronous = FULL');
  db.pragma('foreign_keys = ON');
  if (version < MIGRATIONS.length) migrate(db);
}

export function storageFailure(what: string, error: unknown): LycoError {
  return error instanceof LycoError ? error : new LycoError('storage-failed', `${what}: ${messageOf(error)}.`);
}

export function openDatabase(dataDir: string): Database {
  let db: Database | undefined;
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    db = new Sqlite(databaseFile(dataDir));
    prepare(db);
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
