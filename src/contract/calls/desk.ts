import { z } from 'zod';
import { TRAIT_IDS } from '@/core/grading/traits';
import { PRESENTATIONS } from '@/core/pose/pose';
import { NOTES } from '@/core/shape/notes';
import type { Distribution } from '@/core/statistics/distribution';
import { type Capture, fruitQuerySchema, type Lot, lotQuerySchema, type Page, type StoredFruit } from '../lots';
import { type StoredSpecification, specificationSchema, varietySchema } from '../specifications';

const byId = z.object({ id: z.uuid() });

export const DESK_CALLS = {
  lots: lotQuerySchema,
  lot: byId,
  fruit: fruitQuerySchema,
  distribution: z.object({ lotId: z.uuid(), trait: z.enum(TRAIT_IDS), presentation: z.enum(PRESENTATIONS) }),
  capture: byId,
  flipFruit: byId,
  giveNote: byId.extend({ note: z.literal(NOTES).nullable() }),
  specifications: z.void(),
  saveSpecification: z.object({ variety: varietySchema, specification: specificationSchema }),
};

export interface DeskResults {
  lots: Page<Lot>;
  lot: Lot;
  fruit: Page<StoredFruit>;
  distribution: Distribution | null;
  capture: Capture & { fruits: StoredFruit[] };
  flipFruit: StoredFruit;
  giveNote: StoredFruit;
  specifications: StoredSpecification[];
  saveSpecification: StoredSpecification;
}

export type DeskErrorCode = 'signed-lot';
