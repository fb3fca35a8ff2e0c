/** The files beside the database that a backup holds: the models that were imported into the station. */
import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { copyFile, mkdir, open, readdir, rename, stat } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';

const MODELS = 'models';

/** Each one's SHA-256, by a path that cannot leave its folder. */
export const filesSchema = z.record(z.string().regex(/^models(\/[^./\\:][^/\\:]*)+$/), z.string());
export type Files = z.output<typeof filesSchema>;

export async function sha256OfFile(file: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(file, { highWaterMark: 2 ** 20 })) hash.update(chunk);
  return hash.digest('hex');
}

export async function syncFile(file: string): Promise<void> {
  const handle = await open(file, 'r+');
  await handle.sync().finally(() => handle.close());
}

async function copyWhole(from: string, to: string): Promise<void> {
  await mkdir(path.dirname(to), { recursive: true, mode: 0o700 });
  await copyFile(from, `${to}.partial`);
  await syncFile(`${to}.partial`);
  await rename(`${to}.partial`, to);
}

export async function backUpFiles(dataDir: string, snapshot: string): Promise<Files> {
  const files: Files = {};
  if (!existsSync(path.join(dataDir, MODELS))) return files;
  for (const found of await readdir(path.join(dataDir, MODELS), { recursive: true })) {
    const name = [MODELS, ...found.split(path.sep)].join('/');
    if (!filesSchema.safeParse({ [name]: '' }).success || !(await stat(path.join(dataDir, name))).isFile()) continue;
    await copyWhole(path.join(dataDir, name), path.join(snapshot, name));
    files[name] = await sha256OfFile(path.join(snapshot, name));
  }
  return files;
}

/** Only those that the station lacks, so that one which has gone on to a later model keeps it. */
export async function restoreFiles(snapshot: string, files: Files, dataDir: string): Promise<void> {
  for (const name of Object.keys(files)) {
    if (!existsSync(path.join(dataDir, name))) await copyWhole(path.join(snapshot, name), path.join(dataDir, name));
  }
}
