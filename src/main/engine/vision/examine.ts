import type { StepOrCheck } from '@/contract/calibration';
import { LycoError } from '@/contract/errors';
import { type BallCheck, type Calibration, checkBall, takeStep } from '@/core/calibration/calibration';
import { Refusal } from '@/core/calibration/refusal';
import type { Picture } from '@/core/picture/picture';
import type { Networks } from './networks';
import { segment } from './segment';

export type Outcome = { calibration: Calibration } | { check: BallCheck };

/** The part of a calibration step that needs pixels and time. */
export async function examine(
  networks: Networks,
  picture: Picture,
  before: Calibration,
  step: StepOrCheck,
): Promise<Outcome> {
  const instances = step.kind === 'ball' || step.kind === 'check' ? await segment(networks, picture) : [];
  const round = instances.map(({ outline }) => outline);
  try {
    return step.kind === 'check'
      ? { check: checkBall(before, round, step.mm) }
      : { calibration: takeStep(before, step, picture, round) };
  } catch (error) {
    throw error instanceof Refusal ? new LycoError('bad-calibration', error.message) : error;
  }
}
