import { buffer } from 'node:stream/consumers';
import { fromBufferPromise } from 'yauzl';
import { writeZip } from '@/main/engine/exchange/write-zip';

export async function unzip(bytes: Buffer): Promise<Record<string, Buffer>> {
  const [zip, files] = [await fromBufferPromise(bytes), {} as Record<string, Buffer>];
  for await (const entry of zip.eachEntry())
    files[entry.fileName] = await buffer(await zip.openReadStreamPromise(entry));
  return files;
}

export function zip(files: Record<string, Buffer | string>): Promise<Buffer> {
  return buffer(writeZip(Object.entries(files).map(([name, bytes]) => ({ name, content: [bytes] }))));
}

/** The zip with every entry claiming this size when unzipped. */
export function claimingSize(bytes: Buffer, size: number): Buffer {
  const [copy, header] = [Buffer.from(bytes), Buffer.from('504b0102', 'hex')];
  for (let at = copy.indexOf(header); at >= 0; at = copy.indexOf(header, at + 1)) copy.writeUInt32LE(size, at + 24);
  return copy;
}
