import type { StoredCalibration } from '@/contract/calibration';
import type { StoredFruit } from '@/contract/lots';
import type { StoredSpecification } from '@/contract/specifications';
import type { BenchSetup } from '@/core/grading/grade';
import { getCalibration } from './calibrations';
import { getCapture } from './captures';
import { getSpecification } from './specifications';
import type { Store } from './store';

/** A setup whose parts are stored, so that a capture can name them. */
export interface StoredSetup extends BenchSetup {
  calibration?: StoredCalibration | null;
  specificationId?: string;
}

export function underSpecification(
  stored: StoredSpecification | null,
): Pick<StoredSetup, 'specification' | 'specificationId'> {
  return { specification: stored?.specification, specificationId: stored?.id };
}

/** The setup that a stored fruit was measured in. */
export function setupOfFruit(store: Store, { captureId, presentation }: StoredFruit): StoredSetup {
  const { convention, mmPerPx, calibrationId, specificationId } = getCapture(store, captureId);
  return {
    ...{ convention, presentation, mmPerPx },
    calibration: calibrationId ? getCalibration(store, calibrationId) : null,
    ...underSpecification(specificationId ? getSpecification(store, specificationId) : null),
  };
}
