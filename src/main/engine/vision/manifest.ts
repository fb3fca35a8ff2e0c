import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { LycoError, messageOf } from '@/contract/errors';
import { INSTALL_ROOT } from '../install-root';
import { sha256Of } from '../sha256';

const tensors = z.array(z.object({ name: z.string(), type: z.string(), shape: z.array(z.int().or(z.string())) }));
const share = z.number().min(0).max(1);
const graph = z.object({
  file: z.string().regex(/^[\w-]+\.onnx$/),
  sha256: z.string().length(64),
  inputs: tensors.length(1),
  outputs: tensors,
});

const manifestSchema = z.object({
  format: z.literal(1),
  name: z.string(),
  licence: z.string(),
  finder: graph.extend({ stride: z.int().min(1).max(64), sideMultiple: z.int().min(1).max(128) }),
  outliner: graph.extend({
    cropPx: z.int().min(32).max(512),
    margin: z.number().min(1).max(4),
    paddingPx: z.number().min(0).max(64),
  }),
  thresholds: z.object({ score: share, boxOverlap: share, outlineOverlap: share }),
});

export type Manifest = z.infer<typeof manifestSchema>;
export type GraphEntry = z.infer<typeof graph>;

export interface ModelFiles {
  manifest: Manifest;
  /** Of the manifest, which pins both graphs and the thresholds. */
  sha256: string;
  finder: Buffer;
  outliner: Buffer;
}

async function readGraph(folder: string, entry: GraphEntry): Promise<Buffer> {
  const bytes = await readFile(path.join(folder, entry.file));
  if (sha256Of(bytes) !== entry.sha256) throw new Error(`${entry.file} does not match the SHA-256 in its manifest`);
  return bytes;
}

export function refusedModel(name: string, cause: unknown): LycoError {
  const why = cause instanceof z.ZodError ? `manifest.json is not valid: ${z.prettifyError(cause)}` : messageOf(cause);
  return new LycoError('bad-model', `Model "${name}" is refused: ${why}. Restore its folder or choose another model.`);
}

/** Reads and checks a model: one that Lyco ships, by its name, or any other by its folder. */
export async function readModel(nameOrFolder: string): Promise<ModelFiles> {
  const folder = nameOrFolder === 'bench' ? path.join(INSTALL_ROOT, 'models', nameOrFolder) : nameOrFolder;
  try {
    const text = await readFile(path.join(folder, 'manifest.json'));
    const manifest = manifestSchema.parse(JSON.parse(new TextDecoder().decode(text)));
    const [finder, outliner] = await Promise.all([
      readGraph(folder, manifest.finder),
      readGraph(folder, manifest.outliner),
    ]);
    return { manifest, sha256: sha256Of(text), finder, outliner };
  } catch (error) {
    throw refusedModel(nameOrFolder, error);
  }
}
