import { existsSync, readFileSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { type LibraryModel, MANIFEST_FILE, type ModelChange, modelIdSchema } from '@/contract/calls/models';
import { LycoError } from '@/contract/errors';
import {
  type AnyManifest,
  isForBench,
  type ModelFiles,
  notForBench,
  parseManifest,
  readModel,
} from '../vision/manifest';

export const BUILT_IN = 'bench';

const changesSchema = z.object({
  format: z.literal(1),
  changes: z.array(
    z.object({ id: modelIdSchema.nullable(), name: z.string(), at: z.string(), by: z.string().nullable() }),
  ),
});

/** Opens and runs the model in a folder, and throws if it cannot serve the bench. */
export type ModelCheck = (folder: string) => Promise<unknown>;

function describe(id: string | null, sha256: string, { name, licence, heldOut }: AnyManifest): LibraryModel {
  return { id, sha256, name, licence, heldOut };
}

/** The models imported into a station, each in a folder named by its manifest's SHA-256, and who chose which when. */
export class ModelLibrary {
  private readonly folder: string;
  private readonly changesFile: string;

  constructor(dataDir: string) {
    this.folder = path.join(dataDir, 'models');
    this.changesFile = path.join(this.folder, 'changes.json');
  }

  /** As --model would name it. */
  locate(id: string | null): string {
    return id ? path.join(this.folder, id) : BUILT_IN;
  }

  changes(): ModelChange[] {
    if (!existsSync(this.changesFile)) return [];
    try {
      return changesSchema.parse(JSON.parse(readFileSync(this.changesFile, 'utf8'))).changes;
    } catch {
      throw new LycoError('bad-model', `${this.changesFile} is damaged. Move it away, then choose the model again.`);
    }
  }

  chosen(): string {
    return this.locate(this.changes().at(-1)?.id ?? null);
  }

  /** One whose manifest is damaged is left out. Importing it again mends it. */
  async list(): Promise<LibraryModel[]> {
    const ids = (await readdir(this.folder).catch(() => [])).filter((name) => modelIdSchema.safeParse(name).success);
    const read = async (id: string) => [
      describe(id, id, parseManifest(await readFile(path.join(this.folder, id, MANIFEST_FILE)))),
    ];
    const imported = (await Promise.all(ids.map((id) => read(id).catch(() => [])))).flat();
    const { manifest, sha256 } = await readModel(BUILT_IN);
    return [describe(null, sha256, manifest), ...imported.sort((a, b) => a.name.localeCompare(b.name))];
  }

  /** Nothing is kept of a model that fails its check. */
  async add({ manifest, sha256, files }: ModelFiles, check: ModelCheck): Promise<LibraryModel> {
    if (!isForBench(manifest)) throw notForBench(manifest.name);
    if (sha256 === (await readModel(BUILT_IN)).sha256) return describe(null, sha256, manifest);
    await mkdir(this.folder, { recursive: true });
    const partial = await mkdtemp(path.join(this.folder, 'partial-'));
    try {
      for (const [name, bytes] of Object.entries(files))
        await writeFile(path.join(partial, name), bytes, { flush: true });
      await check(partial).catch((error: LycoError) => {
        throw new LycoError(error.code, error.message.replaceAll(partial, manifest.name));
      });
      await rm(this.locate(sha256), { recursive: true, force: true });
      await rename(partial, this.locate(sha256));
    } finally {
      await rm(partial, { recursive: true, force: true });
    }
    return describe(sha256, sha256, manifest);
  }

  async choose(id: string | null, by: string | null, check: ModelCheck): Promise<LibraryModel> {
    const model = (await this.list()).find((each) => each.id === id);
    if (!model) throw new LycoError('not-found', 'The station has no such model. Import it first.');
    await check(this.locate(id));
    await mkdir(this.folder, { recursive: true });
    const changes = [...this.changes(), { id, name: model.name, at: new Date().toISOString(), by }];
    const partial = `${this.changesFile}.${crypto.randomUUID()}`;
    await writeFile(partial, JSON.stringify({ format: 1, changes }, null, 2), { flush: true });
    await rename(partial, this.changesFile);
    return model;
  }
}
