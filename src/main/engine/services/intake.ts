import { LycoError } from '@/contract/errors';
import { sizeOfFrame, type View } from '@/contract/live';
import type { SavedCapture } from '@/contract/lots';
import { SIMULATED_MM_PER_PX } from '@/contract/station';
import { sizeOfPhoto } from '../photos/decode';
import { currentCalibration, requiredCalibration } from '../store/calibrations';
import { getCapture, type NewCapture, saveCapture } from '../store/captures';
import { readSettings } from '../store/settings';
import { type StoredSetup, underSpecification } from '../store/setups';
import { specificationOfLot } from '../store/specifications';
import type { Station } from './station';
import { mergeSecondView } from './turn-over';

/** Takes frames and photos into lots. */
export class Intake {
  private lastTray?: { viewId: string; scene?: number; captureId: string };
  /** Captures run one after another, so that a second press sees what the first one saved. */
  private lastCapture: Promise<unknown> = Promise.resolve();

  constructor(private readonly station: Station) {}

  async previewFrame(view: View, frame: Uint8Array): Promise<void> {
    const { lotId, simulatedLotId } = readSettings(this.station.store);
    const setup = await this.frameSetup(view, view.source === 'simulator' ? simulatedLotId : lotId, frame);
    await this.station.vision.preview(view.viewId, frame, setup);
  }

  captureFrame(view: View, lotId: string, frame: Uint8Array, isSecondSide: boolean): Promise<SavedCapture> {
    const saved = this.lastCapture.then(() => this.saveTray(view, lotId, frame, isSecondSide));
    this.lastCapture = saved.catch(() => {});
    return saved;
  }

  async addPhoto(lotId: string, name: string, photo: Uint8Array): Promise<SavedCapture> {
    const { store, vision } = this.station;
    const camera = readSettings(store).photoCamera;
    const calibration = camera === null ? null : requiredCalibration(store, camera, await sizeOfPhoto(photo));
    const capture = await vision.capturePhoto(photo, { ...(await this.lotSetup(lotId)), calibration });
    return this.save({ ...capture, lotId, source: 'photo', sourceName: name, photo }, saveCapture);
  }

  private async lotSetup(lotId: string | null): Promise<StoredSetup> {
    const { store } = this.station;
    await this.station.forest();
    const { convention, presentation } = readSettings(store);
    return { convention, presentation, ...underSpecification(lotId ? specificationOfLot(store, lotId) : null) };
  }

  private async frameSetup({ source, camera }: View, lotId: string | null, frame: Uint8Array): Promise<StoredSetup> {
    const setup = await this.lotSetup(lotId);
    if (source === 'simulator') return { ...setup, mmPerPx: SIMULATED_MM_PER_PX };
    return { ...setup, calibration: currentCalibration(this.station.store, camera, sizeOfFrame(frame)) };
  }

  private async saveTray(view: View, lotId: string, frame: Uint8Array, isSecondSide: boolean): Promise<SavedCapture> {
    const { viewId, source, camera } = view;
    const { capture, scene } = await this.station.vision.captureFrame(
      viewId,
      frame,
      await this.frameSetup(view, lotId, frame),
    );
    if (this.isSaved(viewId, scene, lotId)) {
      throw new LycoError('already-saved', 'Nothing has moved since the last capture, so it was not counted again.');
    }
    const saved = await this.save(
      { ...capture, lotId, source, sourceName: camera },
      isSecondSide ? mergeSecondView : saveCapture,
    );
    this.lastTray = { viewId, scene, captureId: saved.captureId };
    return saved;
  }

  private isSaved(viewId: string, scene: number | undefined, lotId: string): boolean {
    if (scene === undefined || this.lastTray?.viewId !== viewId || this.lastTray.scene !== scene) return false;
    const last = getCapture(this.station.store, this.lastTray.captureId);
    return last.lotId === lotId && !last.undoneAt;
  }

  private async save(capture: NewCapture, write: typeof saveCapture): Promise<SavedCapture> {
    if (!capture.fruits.length)
      throw new LycoError('no-fruit', 'No fruit was found in the picture, so nothing was saved.');
    const captureId = await write(this.station.store, capture);
    const cutOff = capture.fruits.filter(({ fruit }) => fruit.cutOff).length;
    return this.station.announce({ captureId, fruit: capture.fruits.length - cutOff, cutOff });
  }
}
