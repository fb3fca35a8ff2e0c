import { Readable } from 'node:stream';
import { ZipFile } from 'yazl';

export type Chunks = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

export interface ZipEntry {
  name: string;
  content: Chunks;
  /** Such as a JPEG, which would not shrink. */
  isCompressed?: boolean;
}

/** Nearly as small as the default level on tables, in a third of the time. */
const FAST_DEFLATE = 2;

async function addOneByOne(zip: ZipFile, entries: Iterable<ZipEntry> | AsyncIterable<ZipEntry>): Promise<void> {
  // The zip keeps what it is given for each entry until the end, so it is given only this way to the present one.
  let stream: Readable;
  const give = (take: (error: null, stream: Readable) => void) => take(null, stream);
  for await (const { name, content, isCompressed } of entries) {
    await new Promise<void>((resolve, reject) => {
      stream = Readable.from(content, { objectMode: false }).on('end', resolve).on('error', reject);
      zip.addReadStreamLazy(name, { compressionLevel: isCompressed ? 0 : FAST_DEFLATE }, give);
    });
  }
  zip.end();
}

/** Asks for an entry only once the one before it has been read, so memory holds one at a time. */
export function writeZip(entries: Iterable<ZipEntry> | AsyncIterable<ZipEntry>): AsyncIterable<Buffer> {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  zip.on('error', (error) => output.destroy(error));
  addOneByOne(zip, entries).catch((error) => output.destroy(error));
  return output;
}
