import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { LycoError, messageOf } from '@/contract/errors';
import type { Tree } from '@/core/learning/tree';
import { FEATURE_NAMES } from '@/core/shape/features';
import type { NoteForest } from '@/core/shape/note-forest';
import { INSTALL_ROOT } from '../install-root';
import { sha256Of } from '../sha256';

/** A forest with what it learnt from. With no labelled fruit it has seen no breeder's judgement. */
export interface TaughtForest extends NoteForest {
  labelledFruit: number;
  drawnFruit: number;
  /** These lots would flatter it, so no test of it uses them. */
  lots: string[];
}

export interface LoadedForest extends TaughtForest {
  sha256: string;
}

export const DEFAULT_FOREST_FILE = path.join(INSTALL_ROOT, 'models', 'shape', 'forest.json');

/** Checked in one pass and not number by number, because the default forest is read at every start. */
const numbers = z.custom<number[]>((value) => Array.isArray(value) && value.every(Number.isFinite), 'Expected numbers');

/** Children come after their parent, so a walk from the root must end, and at a score on the scale. */
function isWalkable({ feature, threshold, next, values }: Tree): boolean {
  const isNode = (split: number, node: number) =>
    split === -1
      ? values[next[node]] >= 1 && values[next[node]] <= 5
      : split in FEATURE_NAMES && next[node] > node && next[node] + 1 in feature;
  return feature.length > 0 && threshold.length === feature.length && feature.every(isNode);
}

const treeSchema = z.object({ feature: numbers, threshold: numbers, next: numbers, values: numbers });

const forestSchema = z.object({
  format: z.literal(1),
  features: z.array(z.string()).refine((names) => names.join() === FEATURE_NAMES.join(), 'It uses other features'),
  labelledFruit: z.int().min(0),
  drawnFruit: z.int().min(0),
  lots: z.array(z.string()),
  outOfBagAccuracy: z.number(),
  importances: numbers,
  calibration: z.object({ intercept: z.number(), slope: z.number() }),
  trees: z.array(treeSchema.refine(isWalkable, 'A tree is broken')).min(1),
});

export function serialiseForest(forest: TaughtForest): string {
  const shorten = (_key: string, value: unknown) =>
    typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(5)) : value;
  return `${JSON.stringify({ format: 1, ...forest }, shorten)}\n`;
}

function refusedForest(name: string, cause: unknown): LycoError {
  const why = cause instanceof z.ZodError ? z.prettifyError(cause) : messageOf(cause);
  return new LycoError('bad-model', `Forest "${name}" is refused: ${why}`);
}

export function parseForest(text: string, name: string): LoadedForest {
  try {
    return { ...forestSchema.parse(JSON.parse(text)), sha256: sha256Of(text) };
  } catch (error) {
    throw refusedForest(name, error);
  }
}

export async function readForest(file = DEFAULT_FOREST_FILE): Promise<LoadedForest> {
  const bytes = await readFile(file).catch((error) => Promise.reject(refusedForest(file, error)));
  return parseForest(new TextDecoder().decode(bytes), file);
}
