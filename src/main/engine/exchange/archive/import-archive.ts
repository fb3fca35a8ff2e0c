import Sqlite from 'better-sqlite3';
import type { ArchiveChoices, Conflict, LotArrival } from '@/contract/archives';
import { storageFailure } from '../../store/database';
import { pinState } from '../../store/pins';
import type { Store } from '../../store/store';
import { isExpired, markExpired } from '../expired-photos';
import { readPreference } from '../preferences';
import { type Report, UNWATCHED } from '../progress';
import { sharingTheLock } from '../share-lock';
import { ArchiveFile } from './archive-file';
import { compareLots } from './compare';
import { kindOf, readLineages, saveLineages, upToDate } from './lineage';
import { Clash, mergeLot, reopensSignedLot } from './merge';
import { inheritFrom, removeEmptyNamesake } from './namesake';
import type { ArchivedLot } from './open-lot';
import { photosOf, readLotRows } from './tables';

type Merged = Pick<LotArrival, 'outcome' | 'newFruit' | 'changedFruit'>;

function receive(store: Store, theirs: ArchivedLot, choices: ArchiveChoices): Merged {
  const { db } = store;
  const rows = readLotRows(db, theirs.id);
  const ours = { id: theirs.id, rows, lineages: upToDate(readLineages(db, theirs.id), rows) };
  const { taken, isAhead, conflicts, lineages } = compareLots(ours, theirs, choices.keepOurs);
  if (conflicts.length) throw new Clash(conflicts);
  // Otherwise an archive would be a way round the PIN that reopening asks for.
  if (reopensSignedLot(rows, taken) && !choices.reopen && pinState(store).holders.length)
    throw new Clash([{ kind: 'reopened' }]);
  const namesake = taken.has(`lot:${theirs.id}`) ? removeEmptyNamesake(store, theirs.rows.lots[0]) : null;
  mergeLot(db, rows, theirs, taken);
  saveLineages(db, theirs.id, lineages);
  if (namesake) inheritFrom(store, namesake, theirs.id);

  const fruit = [...taken].filter((part) => kindOf(part) === 'fruit');
  const newFruit = fruit.filter((part) => !ours.lineages[part]).length;
  const outcome = !rows.lots.length ? 'added' : taken.size ? 'updated' : isAhead ? 'older' : 'unchanged';
  return { outcome, newFruit, changedFruit: fruit.length - newFruit };
}

function conflictsOf(error: unknown): Conflict[] {
  if (error instanceof Clash) return error.conflicts;
  if (!(error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_CONSTRAINT'))) throw error;
  return [{ kind: error.code === 'SQLITE_CONSTRAINT_TRIGGER' ? 'signed-here' : 'cannot-merge' }];
}

/** The frames that the lot needs and this station lacks. One that its rule has removed comes back only as evidence. */
function wantedPhotos(store: Store, { rows }: ArchivedLot): string[] {
  const [evidence, rule] = [
    new Set(rows.revision_photos.map((row) => row.photo_sha256)),
    readPreference(store, 'expiry'),
  ];
  const isUnwanted = (sha256: string) => rule && isExpired(store, sha256) && !evidence.has(sha256);
  return photosOf(rows).filter((sha256) => !store.photos.has(sha256) && !isUnwanted(sha256));
}

/** Runs the import and takes it back, so that a lot in conflict leaves no photos behind. */
function rehearse(store: Store, lot: ArchivedLot, choices: ArchiveChoices): void {
  store.db.exec('BEGIN IMMEDIATE');
  try {
    receive(store, lot, choices);
  } finally {
    if (store.db.inTransaction) store.db.exec('ROLLBACK');
  }
}

/** Photos are on the disk before the one transaction that stores the lot's rows. */
async function importLot(
  store: Store,
  archive: ArchiveFile,
  lot: ArchivedLot,
  choices: ArchiveChoices,
): Promise<LotArrival> {
  const about = { lotId: lot.id, code: String(lot.rows.lots[0].code) };
  const [wanted, missing] = [wantedPhotos(store, lot), [] as string[]];
  try {
    if (wanted.length) rehearse(store, lot, choices);
    for (const sha256 of wanted) {
      const photo = await archive.photo(sha256);
      if (photo) await store.photos.write(sha256, photo);
      else missing.push(sha256);
    }
    const merge = store.db.transaction(() => {
      const merged = receive(store, lot, choices);
      markExpired(store, missing);
      return merged;
    });
    return { ...about, ...merge.immediate(), missingPhotos: missing.length, conflicts: [] };
  } catch (error) {
    return {
      ...about,
      outcome: 'conflict',
      newFruit: 0,
      changedFruit: 0,
      missingPhotos: 0,
      conflicts: conflictsOf(error),
    };
  }
}

/** Each lot arrives whole or not at all. */
export async function importArchive(
  store: Store,
  file: string,
  choices: ArchiveChoices,
  report: Report = UNWATCHED,
): Promise<LotArrival[]> {
  const archive = await ArchiveFile.open(file);
  const listed = archive.manifest.lots.filter(({ id }) => id === (choices.lotId ?? id));
  const arrivals: LotArrival[] = [];
  const letOthersWrite = sharingTheLock();
  const bring = async (index: number) => {
    await letOthersWrite();
    arrivals[index] = await importLot(store, archive, await archive.lot(listed[index]), choices);
  };
  try {
    for (const index of listed.keys()) {
      report(index, listed.length);
      await bring(index);
    }
    // A later lot may have given up the tray or the code that an earlier one needs.
    for (const [index, { conflicts }] of arrivals.entries()) {
      if (conflicts.some(({ kind }) => kind === 'tray-elsewhere' || kind === 'same-code')) await bring(index);
    }
    return arrivals;
  } catch (error) {
    throw storageFailure(`The import stopped after ${arrivals.length} of ${listed.length} lots`, error);
  } finally {
    archive.close();
  }
}
