import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { heldOutSchema, MANIFEST_FILE } from '@/contract/calls/models';
import { LycoError, messageOf } from '@/contract/errors';
import { INSTALL_ROOT } from '../install-root';
import { sha256Of } from '../sha256';

const FORMAT = 1;
const OWN_MODELS = ['bench', 'greenhouse'];

const tensors = z.array(z.object({ name: z.string(), type: z.string(), shape: z.array(z.int().or(z.string())) }));
const share = z.number().min(0).max(1);
const side = z.int().min(32).max(4096);
const graph = z.object({
  file: z.string().regex(/^[\w-]+\.onnx$/),
  sha256: z.string().length(64),
  inputs: tensors.length(1),
  outputs: tensors,
});

const common = z.object({
  format: z.literal(FORMAT, 'it is not format 1, and may be from a newer Lyco'),
  name: z.string().min(1).max(200),
  licence: z.string().max(200),
  classes: z.array(z.string().max(200)).min(1).max(254).default(['tomato']),
  heldOut: heldOutSchema.optional(),
});

const twoStageSchema = common.extend({
  kind: z.literal('two-stage'),
  /** The one size to search a photo at. Without it the model is for a bench, which is searched at several. */
  side: side.optional(),
  finder: graph
    .extend({ stride: z.int().min(1).max(64), sideMultiple: z.int().min(1).max(128) })
    .refine(({ stride, sideMultiple }) => sideMultiple % stride === 0, 'Its stride must divide its sideMultiple'),
  outliner: graph.extend({
    cropPx: z.int().min(32).max(512),
    margin: z.number().min(1).max(4),
    paddingPx: z.number().min(0).max(64),
  }),
  thresholds: z.object({ score: share, boxOverlap: share, outlineOverlap: share }),
});

const oneStageSchema = common.extend({
  kind: z.enum(['semantic', 'mask-rcnn']),
  /** A photo's longer side is brought to this, and the rest of the graph's square input is black. */
  side,
  network: graph.extend({ inputPx: z.int().min(32).max(4224) }),
  thresholds: z.object({ score: share }),
});

const manifestSchema = z.discriminatedUnion('kind', [twoStageSchema, oneStageSchema]);

export type Manifest = z.infer<typeof twoStageSchema>;
export type OneStageManifest = z.infer<typeof oneStageSchema>;
export type AnyManifest = z.infer<typeof manifestSchema>;
export type GraphEntry = z.infer<typeof graph>;

export interface ModelFiles {
  manifest: AnyManifest;
  /** Of the manifest, which pins the graphs and the thresholds. */
  sha256: string;
  /** The manifest and each graph, by name. */
  files: Record<string, Buffer>;
}

export function refusedModel(name: string, cause: unknown): LycoError {
  if (cause instanceof LycoError) return cause;
  const why = cause instanceof z.ZodError ? `manifest.json is not valid: ${z.prettifyError(cause)}` : messageOf(cause);
  return new LycoError('bad-model', `Model "${name}" is refused: ${why}. Restore its folder or choose another model.`);
}

export function parseManifest(bytes: Uint8Array): AnyManifest {
  return manifestSchema.parse({ kind: 'two-stage', ...JSON.parse(new TextDecoder().decode(bytes)) });
}

/** Only these can follow moving fruit, and only with one class is all that they find a fruit to count. */
export function isForBench(manifest: AnyManifest): boolean {
  return manifest.kind === 'two-stage' && !manifest.side && manifest.classes.length === 1;
}

export function notForBench(name: string): LycoError {
  return new LycoError(
    'bad-model',
    `Model "${name}" cannot serve the bench or a lot, which need a two-stage bench model of one class. Use it with "lyco grade --model" or "lyco evaluate".`,
  );
}

/** Checks a model's files against its manifest, wherever they come from. */
export async function checkModelFiles(
  name: string,
  read: (file: string) => Promise<Buffer | undefined>,
): Promise<ModelFiles> {
  async function required(file: string): Promise<Buffer> {
    const bytes = await read(file);
    if (bytes) return bytes;
    throw new LycoError('bad-model', `Model "${name}" is refused: it has no ${file}. Choose a whole model folder.`);
  }
  try {
    const files: ModelFiles['files'] = { [MANIFEST_FILE]: await required(MANIFEST_FILE) };
    const manifest = parseManifest(files[MANIFEST_FILE]);
    const graphs = manifest.kind === 'two-stage' ? [manifest.finder, manifest.outliner] : [manifest.network];
    for (const { file, sha256 } of graphs) {
      files[file] = await required(file);
      if (sha256Of(files[file]) === sha256) continue;
      throw new LycoError(
        'bad-model',
        `Model "${name}" is refused: ${file} does not match the SHA-256 in its manifest. Copy the folder again.`,
      );
    }
    return { manifest, sha256: sha256Of(files[MANIFEST_FILE]), files };
  } catch (error) {
    throw refusedModel(name, error);
  }
}

/** Reads and checks a model: one of Lyco's own by its name, or any other by its folder. */
export async function readModel(nameOrFolder: string): Promise<ModelFiles> {
  const folder = OWN_MODELS.includes(nameOrFolder) ? path.join(INSTALL_ROOT, 'models', nameOrFolder) : nameOrFolder;
  if (nameOrFolder === 'greenhouse' && !existsSync(folder)) {
    throw new LycoError(
      'bad-model',
      'The greenhouse model is for non-commercial use, so it is not installed. Give the folder models/greenhouse of Lyco’s source.',
    );
  }
  const inFolder = (file: string) => path.join(folder, file);
  return checkModelFiles(nameOrFolder, async (file) =>
    existsSync(inFolder(file)) ? readFile(inFolder(file)) : undefined,
  );
}
