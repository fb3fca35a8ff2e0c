import type { ExportKind, ExportSummary } from '@/contract/exports';
import type { Store } from '../../store/store';
import { lotArchive } from '../archive/write-archive';
import { type Report, UNWATCHED } from '../progress';
import type { Chunks } from '../write-zip';
import { brapiObservations } from './brapi';
import { breedbaseSheet } from './breedbase';
import { fieldBookDatabase, fieldBookTable, fieldBookTraits } from './field-book';
import type { ExportPlan } from './plan';
import { Selection } from './selection';
import { spreadsheet } from './spreadsheets';

const WRITERS: Record<ExportKind, (selection: Selection, plan: ExportPlan) => Chunks | Promise<Chunks>> = {
  fruit: spreadsheet,
  lots: spreadsheet,
  breedbase: breedbaseSheet,
  'field-book': fieldBookDatabase,
  'field-book-table': fieldBookTable,
  'field-book-traits': fieldBookTraits,
  brapi: brapiObservations,
  // Loaded late, so that no other export waits for the image library.
  coco: async (selection) => (await import('./coco')).cocoSet(selection),
  archive: lotArchive,
};

const CHUNK_BYTES = 2 ** 18;

async function* inLargeChunks(chunks: () => Chunks | Promise<Chunks>): AsyncGenerator<Buffer> {
  let [held, bytes] = [[] as Uint8Array[], 0];
  for await (const chunk of await chunks()) {
    const piece = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
    held.push(piece);
    bytes += piece.length;
    if (bytes < CHUNK_BYTES) continue;
    yield Buffer.concat(held);
    [held, bytes] = [[], 0];
  }
  yield Buffer.concat(held);
}

/** The store is read only as fast as the chunks are taken. The summary is whole once they all have been. */
export function writeExport(
  store: Store,
  plan: ExportPlan,
  report: Report = UNWATCHED,
): { chunks: AsyncGenerator<Buffer>; summary: ExportSummary } {
  const selection = new Selection(store, plan.lotIds, report);
  return { chunks: inLargeChunks(() => WRITERS[plan.kind](selection, plan)), summary: selection.summary };
}
