import { LycoError } from '@/contract/errors';
import type { KeyStanding, Verification } from '@/contract/signing';
import { isExpired } from '../exchange/expired-photos';
import { sha256Of } from '../sha256';
import { getLotHead } from '../store/lots';
import type { Store } from '../store/store';
import { isGenuine, standingOf } from './keys';
import { checkPhoto } from './photo-check';
import { type Difference, differences, photosNamedBy, type Records, tablesOfLot } from './records';
import { openRevision, type RevisionRow, reopeningOf, revisionRows, statementOf } from './revisions';

function describeDifference({ table, id, change }: Difference): string {
  if (change === 'added') return `Row ${id} was added to ${table} after signing.`;
  if (change === 'removed') return `Row ${id} was removed from ${table} after signing.`;
  return `Row ${id} of ${table} was changed after signing, in ${change.columns.join(', ')}.`;
}

/** Each revision names the one before it, and each but the last must have been reopened under a signature. */
function chainProblems(rows: RevisionRow[]): string[] {
  return rows.flatMap((row, index) => {
    const { id, number, reopening } = row;
    const previous = index ? sha256Of(rows[index - 1].statement) : null;
    const isReopened = !!reopening && isGenuine(reopening) && reopeningOf(reopening)?.revisionId === id;
    return [
      ...(statementOf(row)?.previous === previous ? [] : [`The revision before ${number} is missing or altered.`]),
      ...(isReopened || (!reopening && index === rows.length - 1)
        ? []
        : [`The reopening of revision ${number} is missing or altered.`]),
    ];
  });
}

function keysOf(store: Store, rows: RevisionRow[]): KeyStanding[] {
  const sealed = rows.flatMap((row) => (row.reopening ? [row, row.reopening] : [row]));
  const names = new Map(sealed.map((each) => [each.publicKey, (statementOf(each) ?? reopeningOf(each))?.station]));
  return [...names].map(([publicKey, name]) => standingOf(store, publicKey, name ?? ''));
}

/** Checks every revision, the photos that they hold, and the lot as it stands against the revision that freezes it. */
export async function verifyLot(store: Store, lotId: string): Promise<Verification> {
  const read = store.db.transaction(() => [revisionRows(store, lotId), tablesOfLot(store, lotId)] as const);
  const [{ code }, [rows, present]] = [getLotHead(store, lotId), read()];
  const problems = chainProblems(rows);
  const evidence = new Set<string>();
  let changedSinceReopening: number | null = null;
  for (const row of rows) {
    try {
      const { tables, photos }: Records = JSON.parse((await openRevision(store, lotId, row.number)).records);
      for (const sha256 of photos) evidence.add(sha256);
      if (row !== rows.at(-1)) continue;
      const changes = differences(tables, present);
      if (row.reopening) changedSinceReopening = changes.length;
      else for (const change of changes) problems.push(describeDifference(change));
    } catch (error) {
      if (!(error instanceof LycoError && error.code === 'altered')) throw error;
      problems.push(error.message);
    }
  }

  let photos = 0;
  for (const sha256 of new Set([...evidence, ...photosNamedBy(present)])) {
    const state = await checkPhoto(store, sha256);
    if (state === 'intact') photos++;
    else if (state === 'altered') problems.push(`Photo ${sha256} has been altered.`);
    else if (evidence.has(sha256)) problems.push(`Photo ${sha256} is signed evidence, and is missing.`);
    // A revision's own report says which frames were gone before it was signed.
    else if (!rows.length && !isExpired(store, sha256))
      problems.push(`Photo ${sha256} is missing, and did not expire.`);
  }

  const keys = keysOf(store, rows);
  const signedState = keys.some(({ standing }) => standing === 'unknown') ? 'unknown-key' : 'intact';
  const state = problems.length ? 'altered' : rows.length ? signedState : 'unsigned';
  return { lotId, code, state, revisions: rows.length, keys, problems, photos, changedSinceReopening };
}
