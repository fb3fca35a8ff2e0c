import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, open, readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { sha256Of } from '../sha256';

export async function syncFolder(folder: string): Promise<void> {
  // Windows cannot open a folder, and makes a rename durable by itself.
  if (process.platform === 'win32') return;
  const handle = await open(folder, 'r');
  await handle.sync().finally(() => handle.close());
}

/** Photos, byte for byte as they came, each in a file named by its SHA-256. */
export class PhotoArchive {
  constructor(private readonly folder: string) {}

  fileOf(sha256: string): string {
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

  has(sha256: string): boolean {
    return existsSync(this.fileOf(sha256));
  }

  /** Fails with ENOENT for a frame that has expired. */
  read(sha256: string): Promise<Buffer> {
    return readFile(this.fileOf(sha256));
  }

  /** Null if the file is missing, unreadable or no longer what its name says. */
  async readIntact(sha256: string): Promise<Buffer | null> {
    const bytes = await this.read(sha256).catch(() => null);
    return bytes && sha256Of(bytes) === sha256 ? bytes : null;
  }
}
