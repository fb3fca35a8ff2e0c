import { z } from 'zod';

export const MANIFEST_FILE = 'manifest.json';
/** As the value of --model: whichever model the station has in use. */
export const STATION_MODEL = 'station';
export const DEGRADATIONS = ['dark', 'warm', 'cool', 'blurred', 'noisy', 'small'] as const;
export type Degradation = (typeof DEGRADATIONS)[number];

const share = z.number().min(0).max(1);
const trialSchema = z.object({ exactCount: share, maskAp: share.nullable() });

/** What fine-tuning measured on photos that it kept out of training. */
export const heldOutSchema = z.object({ photos: z.int().min(1), before: trialSchema, after: trialSchema });
export type HeldOut = z.infer<typeof heldOutSchema>;

export const modelIdSchema = z.string().regex(/^[0-9a-f]{64}$/);

export interface LibraryModel {
  /** The SHA-256 of an imported model's manifest, or null for the model that comes with Lyco. */
  id: string | null;
  sha256: string;
  name: string;
  licence: string;
  heldOut?: HeldOut;
}

export interface ModelChange {
  id: string | null;
  name: string;
  at: string;
  by: string | null;
}

export interface ModelsState {
  models: LibraryModel[];
  /** Newest last. The last one says which model is chosen. */
  changes: ModelChange[];
  /** Of the model that is running. */
  runningSha256: string;
  /** Why the built-in model runs in place of the chosen one. */
  problem: string | null;
  /** The station was started with --model, which overrides the choice. */
  isFixed: boolean;
}

export const MODELS_CALLS = {
  models: z.void(),
  useModel: z.object({ id: modelIdSchema.nullable() }),
};

export interface ModelsResults {
  models: ModelsState;
  useModel: ModelsState;
}

export type ModelsErrorCode = never;
