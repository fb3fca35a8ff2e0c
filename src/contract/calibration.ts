import { z } from 'zod';
import type { BallCheck, Calibration, Step } from '@/core/calibration/calibration';
import { CARD_EDITIONS } from '@/core/calibration/colour-fit';
import type { Size } from '@/core/picture/picture';

const point = z.tuple([z.number(), z.number()]);

function within(least: number, most: number, what: string) {
  const message = `${what} must be a number from ${least} to ${most}.`;
  return z.number(message).min(least, message).max(most, message);
}

const ballMm = within(20, 120, 'The ball’s diameter in millimetres');

export const stepSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('mat'),
    barMm: within(150, 220, 'The printed bar’s length in millimetres'),
    add: z.boolean(),
  }),
  z.object({ kind: z.literal('ruler'), from: point, to: point, mm: within(10, 2000, 'The length in millimetres') }),
  z.object({ kind: z.literal('scan'), dpi: within(50, 4800, 'The resolution in dots per inch') }),
  z.object({ kind: z.literal('height'), mm: within(100, 3000, 'The camera’s height in millimetres') }),
  z.object({ kind: z.literal(['ball', 'check']), mm: ballMm }),
  z.object({ kind: z.literal(['tilt', 'bench']) }),
  z.object({ kind: z.literal('card'), edition: z.enum(CARD_EDITIONS), corners: z.array(point).length(4).optional() }),
  z.object({ kind: z.literal('grey'), at: point }),
]);

/** A step that changes the calibration, or the daily check of it. */
export type StepOrCheck = Step | { kind: 'check'; mm: number };

export interface StoredCalibration extends Calibration {
  id: string;
  camera: string;
  createdAt: string;
}

export interface RecordedCheck extends BallCheck {
  checkedAt: string;
}

/** What a person needs to know of a calibration. */
export interface CalibrationSummary extends Size {
  id: string;
  camera: string;
  createdAt: string;
  scale: { by: 'mat' | 'ruler' | 'scan'; errorMm: number | null; coverage: number; heightMm: number | null } | null;
  hasFlatField: boolean;
  marks: number;
  colour: { error: { mean: number; worst: number } | null } | null;
  /** Newest first. */
  checks: RecordedCheck[];
}

export function measuresSize({ scale }: CalibrationSummary): boolean {
  return scale?.by === 'scan' || !!scale?.heightMm;
}
