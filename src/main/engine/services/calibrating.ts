import type { CalibrationSummary } from '@/contract/calibration';
import { type Calibration, uncalibrated } from '@/core/calibration/calibration';
import type { Size } from '@/core/picture/picture';
import { currentCalibration, recordCheck, saveCalibration, summarise } from '../store/calibrations';
import { found } from '../store/database';
import type { Store } from '../store/store';
import type { Outcome } from '../vision/examine';

/** Stores what a step found. A step that is refused stores nothing, so the calibration before it stays in use. */
export async function calibrate(
  store: Store,
  camera: string,
  size: Size,
  work: (before: Calibration) => Promise<Outcome>,
): Promise<CalibrationSummary> {
  const before = currentCalibration(store, camera, size) ?? undefined;
  const outcome = await work(before ?? uncalibrated(size));
  if ('calibration' in outcome) return summarise(store, saveCalibration(store, camera, outcome.calibration));
  const checked = found(before, 'calibration');
  recordCheck(store, checked.id, outcome.check);
  return summarise(store, checked);
}
