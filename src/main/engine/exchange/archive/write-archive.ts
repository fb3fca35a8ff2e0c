import { LycoError } from '@/contract/errors';
import { LIMITS } from '@/contract/limits';
import { sha256Of } from '../../sha256';
import { found, MIGRATIONS } from '../../store/database';
import type { Store } from '../../store/store';
import type { Selection } from '../exports/selection';
import { writeZip, type ZipEntry } from '../write-zip';
import { ARCHIVE_FORMAT, ARCHIVE_VERSION, lotEntry, MANIFEST, type Manifest, photoEntry, serialiseLot } from './format';
import { readLineages, saveLineages, upToDate } from './lineage';
import { photosOf, readLotRows } from './tables';

/** The lineages are stored as they leave, or this station could not recognise its own lot when it comes back. */
function packLot({ db }: Store, id: string) {
  const [rows, past] = db.transaction(() => [readLotRows(db, id), readLineages(db, id)] as const)();
  const code = String(found(rows.lots[0], 'lot').code);
  const lineages = upToDate(past, rows);
  saveLineages(db, id, lineages);
  const bytes = serialiseLot(rows, lineages);
  if (bytes.length > LIMITS.archivedLotBytes) {
    const most = LIMITS.archivedLotBytes / 1e6;
    throw new LycoError(
      'too-large',
      `The records of lot ${code} are over ${most} MB, which is the limit for an archive.`,
    );
  }
  return { code, bytes, fruit: rows.fruit.length, photos: photosOf(rows) };
}

async function* entriesOf({ store, lotIds, summary, report }: Selection): AsyncGenerator<ZipEntry> {
  const versions = { format: ARCHIVE_FORMAT, version: ARCHIVE_VERSION, schema: MIGRATIONS.length } as const;
  const manifest: Manifest = { ...versions, createdAt: store.now(), lots: [], withoutPhotos: [] };
  const seen = new Set<string>();
  for (const [index, id] of lotIds.entries()) {
    report(index, lotIds.length);
    const { code, bytes, fruit, photos } = packLot(store, id);
    manifest.lots.push({ id, code, sha256: sha256Of(bytes) });
    summary.lots++;
    summary.fruit += fruit;
    yield { name: lotEntry(id), content: [bytes] };
    for (const sha256 of photos.filter((each) => !seen.has(each))) {
      seen.add(sha256);
      const photo = await store.photos.readIntact(sha256);
      if (photo) yield { name: photoEntry(sha256), content: [photo], isCompressed: true };
      else summary.expiredPhotos = manifest.withoutPhotos.push(sha256);
    }
  }
  yield { name: MANIFEST, content: [JSON.stringify(manifest, null, 1)] };
}

/** An archive that could not be imported is not written either. */
async function* withinLimits(entries: AsyncIterable<ZipEntry>): AsyncGenerator<ZipEntry> {
  let [files, bytes] = [0, 0];
  for await (const entry of entries) {
    for await (const { length } of entry.content) bytes += length;
    if (++files > LIMITS.archiveFiles || bytes > LIMITS.archiveBytes) {
      throw new LycoError(
        'too-large',
        'These lots are too many for one archive. Send them in several, or use a backup.',
      );
    }
    yield entry;
  }
}

export function lotArchive(selection: Selection): AsyncIterable<Buffer> {
  return writeZip(withinLimits(entriesOf(selection)));
}
