import { readFile, stat } from 'node:fs/promises';
import { describeArrival, describeConflict, isEditedTwice } from '@/contract/archives';
import { LycoError } from '@/contract/errors';
import { refuseOversizedList } from '@/contract/limits';
import { translatorFor } from '@/contract/locales/i18n';
import { describeOutcome, type ListPreview, listOptionsSchema } from '@/contract/lot-lists';
import { LOT_NAMES } from '@/contract/lots';
import { validate } from '@/contract/validate';
import { importArchive } from '../../engine/exchange/archive/import-archive';
import { abridged, importList, previewList } from '../../engine/exchange/lists/import-list';
import { resolveDataDir } from '../../engine/store/data-dir';
import { storageFailure } from '../../engine/store/database';
import { openStore } from '../../engine/store/store';
import { textTable } from '../text-table';
import { askQa } from '../upkeep/ask-qa';
import { type StationOptions, withBar } from './common';

const SHOWN_LOTS = 20;
const t = translatorFor('en');

function printList(preview: ListPreview): void {
  const { lots } = abridged(preview, Math.max(SHOWN_LOTS, preview.counts.conflict));
  const rows = lots.map((lot) => [lot.row, ...LOT_NAMES.map((field) => lot[field]), describeOutcome(lot, t)]);
  const headings = LOT_NAMES.map((field) => (preview.columns[field] ? `${field} (${preview.columns[field]})` : field));
  process.stdout.write(textTable([['row', ...headings, 'outcome'], ...rows]));
  if (lots.length < preview.lots.length) console.log(`… and ${preview.lots.length - lots.length} more`);
}

export async function importListFile(
  file: string,
  options: StationOptions & { preview?: boolean; json?: boolean },
): Promise<void> {
  const about = await stat(file).catch(() => null);
  if (!about?.isFile()) throw new LycoError('not-found', `There is no file ${file}.`);
  refuseOversizedList(about.size);
  const bytes = await readFile(file).catch((error) => Promise.reject(storageFailure(`Cannot read ${file}`, error)));
  const store = openStore(resolveDataDir(options.dataDir));
  const result = await (options.preview ? previewList : importList)(store, bytes, validate(listOptionsSchema, options));
  if (result.problem) throw new LycoError(result.problem.code, result.problem.message);
  if (options.json) process.stdout.write(result.lots.map((lot) => `${JSON.stringify(lot)}\n`).join(''));
  else printList(result);
  console.error(
    `${options.preview ? 'Preview; nothing was imported.' : 'Imported.'} ${t('lists.counts', result.counts)}`,
  );
  if (result.counts.conflict) process.exitCode = 1;
}

export async function importArchiveFile(
  file: string,
  {
    keepOurs = false,
    reopen = false,
    ...options
  }: StationOptions & { keepOurs?: boolean; reopen?: boolean; json?: boolean },
): Promise<void> {
  const store = openStore(resolveDataDir(options.dataDir));
  if (keepOurs || reopen) await askQa(store, options.qa);
  const arrivals = await withBar((report) => importArchive(store, file, { keepOurs, reopen, lotId: null }, report));
  for (const arrival of arrivals) {
    const lines = [
      `${arrival.code}: ${describeArrival(arrival, t)}`,
      ...arrival.conflicts.map((each) => describeConflict(each, t)),
    ];
    console.log(options.json ? JSON.stringify(arrival) : lines.join('\n  '));
  }
  const conflicts = arrivals.flatMap((arrival) => arrival.conflicts);
  if (conflicts.some(isEditedTwice))
    console.error('--keep-ours keeps this station’s side of those changes, and takes the rest.');
  if (conflicts.some(({ kind }) => kind === 'reopened')) console.error('--reopen accepts the reopening.');
  if (conflicts.length) process.exitCode = 1;
}
