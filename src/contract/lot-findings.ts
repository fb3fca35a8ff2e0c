import { z } from 'zod';
import type { Ripeness } from '@/core/colour/ripeness';

import type { TraitId } from '@/core/grading/traits';

import type { Reason } from '@/core/measured';
import type { Presentation } from '@/core/pose/pose';
import type { Note } from '@/core/shape/notes';
import type { OutlineSpread, Radii, ShapePlane } from '@/core/shape/outline-space';
import type { Agreement } from '@/core/statistics/agreement';
import type { LotVerdict } from '@/core/statistics/lot-conformity';
import type { Oddity } from '@/core/statistics/off-types';
import type { Repeatability } from '@/core/statistics/repeatability';
import type { CalibrationSummary } from './calibration';
import type { LoggedChange, LotSummary } from './lot-history';
import type { StoredFruit } from './lots';
import type { Revision } from './signing';
import type { StoredSpecification } from './specifications';

/** Fruit on record that count nowhere, besides those cut off by the picture's edge. */
export interface LeftOut {
  removed: number;
  replaced: number;
  undoneFruit: number;
  undoneCaptures: number;
  /** Fruit that count, but whose size or colour could not be measured. */
  unmeasured: { presentation: Presentation; aspect: 'size' | 'colour'; reason: Reason; count: number }[];
}

/** What measured a lot. `fruit` is how many of its fruit each did. */
export interface Provenance {
  models: { sha256: string; fruit: number }[];
  /** `labelledFruit` is null for a forest that this station does not hold. */
  forests: { sha256: string; fruit: number; labelledFruit: number | null }[];
  calibrations: { calibration: CalibrationSummary | null; mmPerPx: number | null; fruit: number }[];
}

export interface Rescoring {
  id: string;
  madeAt: string;
  madeBy: string;
  total: number;
  scored: number;
  /** Withheld until every fruit is scored, so that the scoring stays blind. */
  result: { note: Agreement | null; ripeness: Agreement | null } | null;
}

export interface Score {
  note: Note | null;
  ripeness: Ripeness | null;
}

/** A fruit to score, with nothing of what the station made of it. */
export interface BlindFruit {
  id: string;

  asks: Record<keyof Score, boolean>;
  given: Score | null;
}

export const REPEATED_TRAITS = ['diameterMm', 'lengthMm', 'hue', 'shapeIndex', 'blossomScore'] as const;

export const repeatQuerySchema = z.object({
  lotId: z.uuid(),
  otherLotId: z.uuid(),
  /** The fruit of the lot that was placed again first, counted from 1. */
  first: z.int('Count fruit from 1.').min(1, 'Count fruit from 1.').default(1),
});
export type RepeatQuery = z.output<typeof repeatQuerySchema>;

export interface RepeatResult {
  otherCode: string;
  /** The cameras of the first and of the second placement. */
  cameras: [string[], string[]];
  pairs: [string, string][];
  traits: (Repeatability & { trait: TraitId })[];
  note: Agreement | null;
}

export interface Repeat extends RepeatResult {
  id: string;
  madeAt: string;
  madeBy: string;
}

export interface LotRecord {
  summary: LotSummary;
  /** Changes with the lot. Signing and grading again quote it, so that they act on just what QA saw. */
  state: string;
  specification: StoredSpecification | null;
  /** The variety's specification, if the lot is not judged by it. */
  newerSpecification: StoredSpecification | null;
  leftOut: LeftOut;
  provenance: Provenance;
  rescorings: Rescoring[];
  repeats: Repeat[];
  revisions: Revision[];
}

export interface VarietyReference {
  lotCode: string;
  fruit: number;
  madeAt: string;
  madeBy: string;
  outline: Radii;
}

export interface OffType extends Omit<Oddity, 'index'> {
  fruit: StoredFruit;
  label: string;
  isLikely: boolean;
}

export interface LotShapes {
  presentation: Presentation;
  /** Of the `shaped` fruit whose shape was measured, `drawn` are in the outline. */
  shaped: number;
  drawn: number;
  spread: OutlineSpread | null;
  reference: (VarietyReference & { gap: number | null }) | null;
  plane: (ShapePlane & { fruit: { id: string; label: string; note: Note | null; isOffType: boolean }[] }) | null;
  likelyOffTypes: number;
  offTypes: OffType[];
}

export const regradeQuerySchema = z
  .object({
    lotId: z.uuid(),
    specificationId: z.uuid().optional(),
    forest: z.literal('default').or(z.string().length(64)).optional(),
  })
  .refine(({ specificationId, forest }) => specificationId || forest, 'Choose a specification or a forest.');
export type RegradeQuery = z.output<typeof regradeQuerySchema>;

export interface RegradePreview {
  state: string;
  verdict: [before: LotVerdict | null, after: LotVerdict | null];
  fruit: number;
  changed: number;
  /** How many fruit make each change, commonest first. */
  changes: (LoggedChange & { count: number })[];
  examples: { id: string; label: string; changes: LoggedChange[] }[];
}
