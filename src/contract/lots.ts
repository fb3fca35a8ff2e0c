import { z } from 'zod';
import type { Ripeness } from '@/core/colour/ripeness';
import type { GradedFruit } from '@/core/grading/fruit';
import type { Defect } from '@/core/grading/specification';
import { TRAIT_IDS } from '@/core/grading/traits';
import type { Size } from '@/core/picture/picture';
import { type Convention, PRESENTATIONS } from '@/core/pose/pose';
import type { Note } from '@/core/shape/notes';
import type { Tallies } from '@/core/statistics/tally';
import { LIMITS } from './limits';

/** A thumbnail is the square round a fruit's box, this much wider than the box's longer side. */
export const THUMBNAIL_MARGIN = 1.3;

export function nameSchema(what: string) {
  // One name has two spellings in Unicode when it has accents, and must still be one lot.
  return z
    .string()
    .trim()
    .normalize('NFC')
    .max(LIMITS.nameLength, `${what} can have at most ${LIMITS.nameLength} characters.`)
    .regex(/^\P{Cc}*$/u, `${what} cannot hold line breaks or control characters.`);
}

export const newLotSchema = z.object({
  code: nameSchema('A lot code').min(1, 'A lot needs a code.'),
  variety: nameSchema('A variety').default(''),
  simulated: z.boolean().default(false),
});
export type NewLot = z.output<typeof newLotSchema>;

export const LOT_NAMES = ['code', 'variety', 'grower', 'plot'] as const;

export const lotDetailsSchema = z
  .object({
    code: newLotSchema.shape.code,
    variety: nameSchema('A variety'),
    grower: nameSchema('A grower'),
    plot: nameSchema('A plot'),
    externalIds: z.record(z.string(), z.string()),
  })
  .partial();
export type LotDetails = z.output<typeof lotDetailsSchema>;

export interface Lot extends NewLot {
  id: string;
  createdAt: string;
  grower: string;
  plot: string;
  /** Its ids in other systems, such as Field Book or a BrAPI server, by their names there. */
  externalIds: Record<string, string>;
  /** The revision that freezes it, or null while it is open. */
  signedRevision: number | null;
  tallies: Tallies;
}

export const lotQuerySchema = z.object({
  search: z.string().max(LIMITS.nameLength).default(''),
  simulated: z.boolean(),
  limit: z.int().min(1).max(10_000),
});
export type LotQuery = z.output<typeof lotQuerySchema>;

export interface Page<T> {
  items: T[];
  total: number;
}

export interface Capture extends Size {
  id: string;
  lotId: string;
  source: 'camera' | 'video' | 'photo' | 'simulator';
  /** The camera's label or the file's name. */
  sourceName: string;
  takenAt: string;
  photoSha256: string;
  modelSha256: string;
  convention: Convention;
  mmPerPx: number | null;
  calibrationId: string | null;
  specificationId: string | null;
  operator: string | null;
  /** What the scale showed for these fruit together. */
  weighedG: number | null;
  scaleLine: string | null;
  secondPhotoSha256: string | null;
  undoneAt: string | null;
}

export interface StoredFruit extends GradedFruit {
  id: string;
  captureId: string;
  /** Its number in the capture, from 1. */
  position: number;
  /** A person's note, which stands beside the machine's and counts in its place. */
  givenNote: Note | null;
  /** Set when `ripeness` is a person's call. */
  givenRipeness?: Ripeness | null;
  defect: Defect | null;
  /** Such a fruit counts nowhere. */
  leftOut: 'removed' | 'replaced' | null;
}

export const fruitQuerySchema = z.object({
  lotId: z.uuid(),
  orderBy: z.enum(['time', 'certainty', 'rejected', ...TRAIT_IDS]),
  descending: z.boolean().default(false),
  presentation: z.enum(PRESENTATIONS).optional(),
  withNoteOnly: z.boolean().default(false),
  offset: z.int().min(0).default(0),
  limit: z.int().min(1).max(500),
});
export type FruitQuery = z.output<typeof fruitQuerySchema>;

export interface SavedCapture {
  captureId: string;
  fruit: number;
  cutOff: number;
}
