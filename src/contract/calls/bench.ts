import { z } from 'zod';
import { DEFECTS } from '@/core/grading/specification';
import { type Outcome, viewSchema } from '../live';
import { remarkSchema } from '../lot-history';
import type { StoredFruit } from '../lots';
import { type BenchAction, type Tray, trayQuerySchema } from '../mending';
import { personNameSchema } from '../people';

/** QA names itself and a reason. Without them, a change is the operator's. */
const author = z.object({ by: personNameSchema.nullable(), reason: remarkSchema.optional() }).optional();

const ofLot = z.object({ lotId: z.uuid() });

export const BENCH_CALLS = {
  finishView: viewSchema,
  markDefect: z.object({ id: z.uuid(), defect: z.enum(DEFECTS).nullable(), author }),
  setFruitRemoved: z.object({ id: z.uuid(), removed: z.boolean(), author }),
  tray: trayQuerySchema,
  moveTray: ofLot.extend({ captureId: z.uuid(), author }),
  undoable: ofLot,
  stepThroughActions: ofLot.extend({ step: z.enum(['undo', 'redo']) }),
};

export interface BenchResults {
  finishView: Outcome;
  markDefect: StoredFruit;
  setFruitRemoved: StoredFruit;
  tray: Tray | null;
  moveTray: Tray;
  undoable: Record<'undo' | 'redo', boolean>;
  stepThroughActions: BenchAction['kind'];
}
