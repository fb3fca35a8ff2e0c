/** What an export will hold and be called. It is settled first, so that a mistake is told before a file is begun. */
import { LycoError } from '@/contract/errors';
import { BREEDING_EXPORTS, type ExportKind, type ExportRequest } from '@/contract/exports';
import { COUNTED_FRUIT } from '../../store/fruit';
import { getLotHead } from '../../store/lots';
import type { Store } from '../../store/store';

export type ExportPlan = ExportRequest & { lotIds: string[]; fileName: string };

const ENDINGS: Partial<Record<ExportKind, string>> = {
  breedbase: 'xlsx',
  'field-book-traits': 'trt',
  brapi: 'json',
  coco: 'zip',
  archive: 'lyco',
};

function realLots({ db }: Store, since: string | null): string[] {
  const sql = `SELECT id FROM lots WHERE NOT simulated
    AND EXISTS (SELECT 1 FROM captures WHERE lot_id = lots.id AND undone_at IS NULL AND taken_at >= ?) ORDER BY sequence`;
  return db
    .prepare<[string], string>(sql)
    .pluck()
    .all(since ?? '');
}

function fileNameOf(store: Store, { kind, type }: ExportRequest, lotIds: string[]): string {
  const subject = lotIds.length === 1 ? getLotHead(store, lotIds[0]).code : `lyco-${store.now().slice(0, 10)}`;
  const isWorkbook = type === 'xlsx' && (kind === 'fruit' || kind === 'lots');
  // A file name has 255 bytes, and a Chinese character takes three.
  const safe = [...subject.replace(/[<>:"/\\|?*]|^[.-]/g, '_')].slice(0, 50).join('');
  return `${safe}-${kind}.${ENDINGS[kind] ?? (isWorkbook ? 'xlsx' : 'csv')}`;
}

function refuseWithoutFruit({ db }: Store, lotIds: string[], presentation: string): void {
  const some = db.prepare(`SELECT 1 FROM ${COUNTED_FRUIT} WHERE lot_id = ? AND presentation = ?`);
  if (lotIds.some((id) => some.get(id, presentation))) return;
  if (presentation === 'cut')
    throw new LycoError('no-fruit', 'These lots have no cut halves. Export their whole fruit.');
  throw new LycoError('no-fruit', 'These lots have no whole fruit. Export their cut halves, if they have any.');
}

export function planExport(store: Store, request: ExportRequest): ExportPlan {
  const lotIds = request.lotIds ? [...new Set(request.lotIds)] : realLots(store, request.since);
  if (!lotIds.length && request.kind !== 'field-book-traits')
    throw new LycoError('no-fruit', 'There is no lot with fruit to export.');
  if (BREEDING_EXPORTS.some((each) => each === request.kind && each !== 'field-book-traits'))
    refuseWithoutFruit(store, lotIds, request.presentation);
  return { ...request, lotIds, fileName: fileNameOf(store, request, lotIds) };
}
