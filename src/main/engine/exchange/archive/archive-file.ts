/** Reads a lot archive. The names in it are only ever looked up, never used as paths. */
import { stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { type Entry, openPromise, type ZipFile } from 'yauzl';
import { LycoError, messageOf } from '@/contract/errors';
import { LIMITS, refuseOversizedArchive } from '@/contract/limits';
import { validate } from '@/contract/validate';
import { sha256Of } from '../../sha256';
import { MIGRATIONS } from '../../store/database';
import {
  ARCHIVE_VERSION,
  lotEntry,
  MANIFEST,
  type Manifest,
  manifestSchema,
  photoEntry,
  versionsSchema,
} from './format';
import { type ArchivedLot, openLotFile } from './open-lot';

const MANIFEST_BYTES = 30_000_000;

function damaged(error: unknown): never {
  if (error instanceof LycoError && error.code !== 'bad-input') throw error;
  const cause = messageOf(error).slice(0, 200);
  throw new LycoError('bad-archive', `This is not a whole Lyco lot archive (${cause}). Copy it again from its bench.`);
}

/** The zip reader holds an entry to its stated size, so checking that size bounds the memory used. */
async function readEntry(zip: ZipFile, entry: Entry | undefined, name: string, mostBytes: number): Promise<Buffer> {
  if (!entry) throw new Error(`it has no ${name}`);
  if (entry.uncompressedSize > mostBytes) {
    throw new LycoError('too-large', `In the archive, ${name} is over its limit of ${mostBytes / 1e6} MB.`);
  }
  return buffer(await zip.openReadStreamPromise(entry));
}

async function listEntries(zip: ZipFile): Promise<Map<string, Entry>> {
  const entries = new Map<string, Entry>();
  let bytes = 0;
  refuseOversizedArchive(zip.fileSize, zip.entryCount);
  for await (const entry of zip.eachEntry()) {
    bytes += entry.uncompressedSize;
    refuseOversizedArchive(bytes);
    entries.set(entry.fileName, entry);
  }
  return entries;
}

function parseManifest(bytes: Buffer): Manifest {
  const manifest = JSON.parse(bytes.toString());
  const { version, schema } = validate(versionsSchema, manifest);
  if (version > ARCHIVE_VERSION || schema > MIGRATIONS.length) {
    throw new LycoError('newer-database', 'This archive was written by a newer Lyco. Update Lyco to import it.');
  }
  return validate(manifestSchema, manifest);
}

export class ArchiveFile {
  private readonly absent: Set<string>;

  private constructor(
    private readonly zip: ZipFile,
    private readonly entries: Map<string, Entry>,
    readonly manifest: Manifest,
  ) {
    this.absent = new Set(manifest.withoutPhotos);
  }

  static async open(file: string): Promise<ArchiveFile> {
    const about = await stat(file).catch(() => undefined);
    if (!about?.isFile()) throw new LycoError('not-found', `There is no file ${file}.`);
    refuseOversizedArchive(about.size);
    const zip = await openPromise(file, { autoClose: false }).catch(damaged);
    try {
      const entries = await listEntries(zip);
      return new ArchiveFile(
        zip,
        entries,
        parseManifest(await readEntry(zip, entries.get(MANIFEST), MANIFEST, MANIFEST_BYTES)),
      );
    } catch (error) {
      zip.close();
      return damaged(error);
    }
  }

  private async read(name: string, sha256: string, mostBytes: number): Promise<Buffer> {
    const bytes = await readEntry(this.zip, this.entries.get(name), name, mostBytes);
    if (sha256Of(bytes) !== sha256) throw new Error(`${name} has changed since it was written`);
    return bytes;
  }

  lot({ id, sha256 }: Manifest['lots'][number]): Promise<ArchivedLot> {
    return this.read(lotEntry(id), sha256, LIMITS.archivedLotBytes)
      .then((bytes) => openLotFile(bytes, id, this.manifest.schema))
      .catch(damaged);
  }

  /** Null for a frame that its station no longer had. */
  async photo(sha256: string): Promise<Buffer | null> {
    return this.absent.has(sha256) ? null : this.read(photoEntry(sha256), sha256, LIMITS.photoBytes).catch(damaged);
  }

  close(): void {
    this.zip.close();
  }
}
