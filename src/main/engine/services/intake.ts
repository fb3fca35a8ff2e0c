import { LycoError } from '@/contract/errors';
import type { View } from '@/contract/live';
import type { SavedCapture } from '@/contract/lots';
import { SIMULATED_MM_PER_PX } from '@/contract/station';
import type { Size } from '@/core/picture/picture';
import { sizeOfPhoto } from '../photos/decode';
import { recordAction } from '../store/bench-actions';
import { currentCalibration, requiredCalibration } from '../store/calibrations';
import { saveCapture } from '../store/captures';
import { readSettings } from '../store/settings';
import { type StoredSetup, underSpecification } from '../store/setups';
import { specificationOfLot } from '../store/specifications';
import type { Store } from '../store/store';
import type { Services } from './services';

function lotSetup(store: Store, lotId: string | null): StoredSetup {
  const { convention, presentation } = readSettings(store);
  return { convention, presentation, ...underSpecification(lotId ? specificationOfLot(store, lotId) : null) };
}

/** A file has no camera of its own, so it takes the calibration that was chosen for files. */
async function fileCalibration(store: Store, sizeOf: () => Promise<Size> | Size) {
  const camera = readSettings(store).photoCamera;
  return camera === null ? null : requiredCalibration(store, camera, await sizeOf());
}

export async function frameSetup(
  store: Store,
  { source, camera }: View,
  lotId: string | null,
  size: Size,
): Promise<StoredSetup> {
  const setup = lotSetup(store, lotId);
  if (source === 'simulator') return { ...setup, mmPerPx: SIMULATED_MM_PER_PX };
  const calibration =
    source === 'video' ? await fileCalibration(store, () => size) : currentCalibration(store, camera, size);
  return { ...setup, calibration };
}

export const noFruit = () => new LycoError('no-fruit', 'No fruit was found in the picture, so nothing was saved.');

export async function addPhoto(
  station: Services,
  lotId: string,
  name: string,
  photo: Uint8Array,
): Promise<SavedCapture> {
  const { store, vision } = station;
  await station.forest();
  const calibration = await fileCalibration(store, () => sizeOfPhoto(photo));
  const graded = await vision.capturePhoto(photo, { ...lotSetup(store, lotId), calibration });
  if (!graded.fruits.length) throw noFruit();
  const { operator } = readSettings(store);
  const captureId = await saveCapture(
    store,
    { ...graded, lotId, source: 'photo', sourceName: name, photo, operator },
    (id) => recordAction(store, lotId, { kind: 'capture', captureId: id }),
  );
  const cutOff = graded.fruits.filter(({ fruit }) => fruit.cutOff).length;
  return station.announce({ captureId, fruit: graded.fruits.length - cutOff, cutOff });
}
