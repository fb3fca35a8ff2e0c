import { promisify } from 'node:util';
import { brotliCompress, brotliDecompress, constants } from 'node:zlib';
import { LycoError } from '@/contract/errors';
import { LANGUAGES, type Language } from '@/contract/locales/languages';
import {
  type Revision,
  type RevisionPhotos,
  type RevisionStatement,
  reopeningStatementSchema,
  revisionStatementSchema,
} from '@/contract/signing';
import { sha256Of } from '../sha256';
import type { Store } from '../store/store';
import { isGenuine, type Sealed, standingOf } from './keys';
import type { Records } from './records';

/** The exact texts whose hashes a statement names. Reports are kept as written, so no later template can change one. */
export interface Contents {
  records: string;
  reports: Record<Language, string>;
}

export interface RevisionRow extends Sealed {
  id: string;
  number: number;
  reopening: Sealed | null;
}

const SEALED = 'statement, signature, public_key AS publicKey';
/** A revision can come from an archive, so it must not unpack without end. */
const LARGEST_CONTENTS = 500_000_000;
const QUICK = { params: { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_LGWIN]: 22 } };

export function packContents(contents: Contents): Promise<Buffer> {
  return promisify(brotliCompress)(JSON.stringify(contents), QUICK);
}

/** Oldest first. */
export function revisionRows({ db }: Store, lotId: string): RevisionRow[] {
  const reopening = db.prepare<[string], Sealed>(`SELECT ${SEALED} FROM reopenings WHERE revision_id = ?`);
  const rows = db.prepare<[string], Omit<RevisionRow, 'reopening'>>(
    `SELECT id, number, ${SEALED} FROM revisions WHERE lot_id = ? ORDER BY number`,
  );
  return rows.all(lotId).map((row) => ({ ...row, reopening: reopening.get(row.id) ?? null }));
}

export function everSignedLots({ db }: Store): string[] {
  return db
    .prepare<[], string>('SELECT id FROM lots WHERE id IN (SELECT lot_id FROM revisions) ORDER BY sequence')
    .pluck()
    .all();
}

export const statementOf = ({ statement }: Sealed) => revisionStatementSchema.safeParse(JSON.parse(statement)).data;
export const reopeningOf = ({ statement }: Sealed) => reopeningStatementSchema.safeParse(JSON.parse(statement)).data;

/** As they describe themselves. Whether they are genuine is for `verifyLot` to say. */
export function listRevisions(store: Store, lotId: string): Revision[] {
  return revisionRows(store, lotId).flatMap((row) => {
    const statement = statementOf(row);
    if (!statement) return [];
    const reopened = (row.reopening && reopeningOf(row.reopening)) ?? null;
    return [{ ...statement, key: standingOf(store, row.publicKey, statement.station), reopened }];
  });
}

async function contentsIfIntact(store: Store, statement: RevisionStatement): Promise<Contents | undefined> {
  const bodyOf = store.db.prepare<[string], Buffer>('SELECT body FROM revisions WHERE id = ?').pluck();
  const body = bodyOf.get(statement.revisionId) ?? '';
  try {
    const text = await promisify(brotliDecompress)(body, { maxOutputLength: LARGEST_CONTENTS });
    const contents: Contents = JSON.parse(text.toString());
    const isIntact =
      sha256Of(contents.records) === statement.recordsSha256 &&
      LANGUAGES.every((language) => sha256Of(contents.reports[language]) === statement.reportSha256[language]);
    return isIntact ? contents : undefined;
  } catch {
    // What does not unpack is altered as surely as what has another hash.
    return undefined;
  }
}

export interface OpenedRevision extends Contents {
  row: RevisionRow;
  statement: RevisionStatement;
}

/** Gives nothing that its signature does not vouch for. */
export async function openRevision(store: Store, lotId: string, number: number): Promise<OpenedRevision> {
  const row = revisionRows(store, lotId).find((each) => each.number === number);
  if (!row) throw new LycoError('not-found', `This lot has no revision ${number}.`);
  const statement = isGenuine(row) ? statementOf(row) : undefined;
  if (statement?.revisionId !== row.id || statement.lotId !== lotId || statement.number !== number) {
    throw new LycoError('altered', `The signature of revision ${number} does not hold.`);
  }
  const contents = await contentsIfIntact(store, statement);
  if (contents) return { row, statement, ...contents };
  throw new LycoError('altered', `The records or reports kept in revision ${number} have been altered.`);
}

export function photosOfRevision({ records }: Contents): RevisionPhotos {
  const { tables, photos }: Records = JSON.parse(records);
  const unlisted = new Set(photos);
  return tables.captures.flatMap((capture) =>
    [capture.photo_sha256, capture.second_photo_sha256].flatMap((sha256, side) => {
      if (typeof sha256 !== 'string' || !unlisted.delete(sha256)) return [];
      return [{ sha256, name: String(capture.source_name), takenAt: String(capture.taken_at), isSecondSide: side > 0 }];
    }),
  );
}
