import { randomUUID } from 'node:crypto';
import { mkdir, open, readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';

async function syncFolder(folder: string): Promise<void> {
  // Windows cannot open a folder, and makes a rename durable by itself.
  if (process.platform === 'win32') return;
  const handle = await open(folder, 'r');
  await handle.sync().finally(() => handle.close());
}

/** Photos, byte for byte as they came, each in a file named by its SHA-256. */
export class PhotoArchive {
  constructor(private readonly folder: string) {}

  private fileOf(sha256: string): string {
    return path.join(this.folder, sha256.slice(0, 2), sha256);
  }

  /** Resolves once the file would survive a power cut, so that a row written afterwards never lacks its photo. */
  async write(sha256: string, bytes: Uint8Array): Promise<void> {
    const file = this.fileOf(sha256);
    const partial = `${file}.${randomUUID()}.partial`;
    const made = await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
    try {
      await writeFile(partial, bytes, { flush: true, mode: 0o600 });
      await rename(partial, file);
    } catch (error) {
      await rm(partial, { force: true });
      throw error;
    }
    await syncFolder(path.dirname(file));
    if (made) await Promise.all([this.folder, path.dirname(this.folder)].map(syncFolder));
  }

  read(sha256: string): Promise<Buffer> {
    return readFile(this.fileOf(sha256));
  }
}
