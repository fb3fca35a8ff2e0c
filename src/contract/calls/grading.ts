import { z } from 'zod';
import type { Lab } from '@/core/colour/lab';
import { PRESENTATIONS } from '@/core/pose/pose';
import type { CalibrationSummary } from '../calibration';
import { type Lot, newLotSchema } from '../lots';
import { type Person, personSchema } from '../people';
import type { LotJudgement } from '../specifications';
import { type Settings, type Status, settingsSchema } from '../station';
import type { ForestRecord, TeachingState } from '../teaching';

const byId = z.object({ id: z.uuid() });

export const GRADING_CALLS = {
  status: z.void(),
  settings: z.void(),
  changeSettings: settingsSchema.omit({ port: true }).partial(),
  openLot: newLotSchema,

  people: z.void(),
  addPerson: personSchema,
  calibrations: z.void(),
  judgement: z.object({ lotId: z.uuid(), presentation: z.enum(PRESENTATIONS) }),
  colourOfLot: byId,
  teaching: z.void(),
  trainForest: z.void(),
  adoptForest: z.object({ sha256: z.string().length(64).nullable() }),
};

export interface GradingResults {
  status: Status;
  settings: Settings;
  changeSettings: Settings;
  openLot: Lot;

  people: Person[];
  addPerson: Person;
  calibrations: CalibrationSummary[];
  judgement: LotJudgement | null;
  colourOfLot: Lab;
  teaching: TeachingState;
  trainForest: ForestRecord;
  adoptForest: TeachingState;
}
