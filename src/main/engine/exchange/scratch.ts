import { mkdir, mkdtemp, readdir, rm, stat } from 'node:fs/promises';
import path from 'node:path';

const KEPT_MS = 24 * 3600_000;

const scratchIn = (dataDir: string) => path.join(dataDir, 'tmp');

/** In the data folder, which is private and on the same disk. The system's own may be too small for an archive. */
export async function scratchFolder(dataDir: string): Promise<string> {
  await mkdir(scratchIn(dataDir), { recursive: true, mode: 0o700 });
  return mkdtemp(scratchIn(dataDir) + path.sep);
}

/** Removes what a crash or a forgotten upload has left, and photos that were only part written. */
export async function sweepScratch(dataDir: string): Promise<void> {
  const within = async (folder: string, recursive: boolean) =>
    (await readdir(folder, { recursive }).catch(() => [])).map((name) => path.join(folder, name));
  const partial = (await within(path.join(dataDir, 'photos'), true)).filter((file) => file.endsWith('.partial'));
  for (const place of [...(await within(scratchIn(dataDir), false)), ...partial]) {
    const about = await stat(place).catch(() => null);
    if (about && Date.now() - about.mtimeMs > KEPT_MS) await rm(place, { recursive: true, force: true });
  }
}
