import { z } from 'zod';
import type { Lab } from '@/core/colour/lab';
import { TRAIT_IDS } from '@/core/grading/traits';
import { PRESENTATIONS } from '@/core/pose/pose';
import { NOTES } from '@/core/shape/notes';
import type { Distribution } from '@/core/statistics/distribution';
import type { CalibrationSummary } from './calibration';
import {
  type Capture,
  fruitQuerySchema,
  type Lot,
  lotQuerySchema,
  newLotSchema,
  type Page,
  type StoredFruit,
} from './lots';
import { type LotJudgement, type StoredSpecification, specificationSchema, varietySchema } from './specifications';
import { type Settings, type Status, settingsSchema } from './station';
import type { ForestRecord, TeachingState } from './teaching';

const byId = z.object({ id: z.uuid() });

/** Every call takes one argument, which the engine checks against its schema here. None takes a file path. */
export const CALL_INPUTS = {
  status: z.void(),
  settings: z.void(),
  changeSettings: settingsSchema.omit({ port: true }).partial(),
  lots: lotQuerySchema,
  lot: byId,
  openLot: newLotSchema,
  fruit: fruitQuerySchema,
  distribution: z.object({ lotId: z.uuid(), trait: z.enum(TRAIT_IDS), presentation: z.enum(PRESENTATIONS) }),
  capture: byId,
  undoLastCapture: z.object({ lotId: z.uuid() }),
  setCaptureUndone: byId.extend({ undone: z.boolean() }),
  flipFruit: byId,
  giveNote: byId.extend({ note: z.literal(NOTES).nullable() }),
  calibrations: z.void(),
  specifications: z.void(),
  saveSpecification: z.object({ variety: varietySchema, specification: specificationSchema }),
  judgement: z.object({ lotId: z.uuid(), presentation: z.enum(PRESENTATIONS) }),
  colourOfLot: byId,
  teaching: z.void(),
  trainForest: z.void(),
  adoptForest: z.object({ sha256: z.string().length(64).nullable() }),
};

interface CallResults {
  status: Status;
  settings: Settings;
  changeSettings: Settings;
  lots: Page<Lot>;
  lot: Lot;
  openLot: Lot;
  fruit: Page<StoredFruit>;
  distribution: Distribution | null;
  capture: Capture & { fruits: StoredFruit[] };
  undoLastCapture: Capture;
  setCaptureUndone: Capture;
  flipFruit: StoredFruit;
  giveNote: StoredFruit;
  calibrations: CalibrationSummary[];
  specifications: StoredSpecification[];
  saveSpecification: StoredSpecification;
  judgement: LotJudgement | null;
  colourOfLot: Lab;
  teaching: TeachingState;
  trainForest: ForestRecord;
  adoptForest: TeachingState;
}

export type Call = keyof typeof CALL_INPUTS;
export type CallInput<C extends Call> = z.input<(typeof CALL_INPUTS)[C]>;
export type CallResult<C extends Call> = CallResults[C];

/** What the engine implements. */
export type Handlers = {
  [C in Call]: (input: z.output<(typeof CALL_INPUTS)[C]>) => CallResult<C> | Promise<CallResult<C>>;
};

/** What the page calls. */
export type EngineApi = { [C in Call]: (input: CallInput<C>) => Promise<CallResult<C>> };

export interface PageEvents {
  /** Something stored has changed, so what the page shows may be out of date. */
  changed(): void;
}
