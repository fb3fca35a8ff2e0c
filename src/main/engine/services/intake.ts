import { LycoError } from '@/contract/errors';
import type { View } from '@/contract/live';
import type { Capture, SavedCapture } from '@/contract/lots';
import { SIMULATED_MM_PER_PX } from '@/contract/station';
import type { BenchSetup } from '@/core/grading/grade';
import { getCapture, type NewCapture, saveCapture } from '../store/captures';
import { readSettings } from '../store/settings';
import type { Station } from './station';

/** Takes frames and photos into lots. */
export class Intake {
  private lastTray?: { viewId: string; scene?: number; captureId: string };
  /** Captures run one after another, so that a second press sees what the first one saved. */
  private lastCapture: Promise<unknown> = Promise.resolve();

  constructor(private readonly station: Station) {}

  async previewFrame(view: View, frame: Uint8Array): Promise<void> {
    await this.station.vision.preview(view.viewId, frame, await this.setupFor(view.source));
  }

  captureFrame(view: View, lotId: string, frame: Uint8Array): Promise<SavedCapture> {
    const saved = this.lastCapture.then(() => this.saveTray(view, lotId, frame));
    this.lastCapture = saved.catch(() => {});
    return saved;
  }

  async addPhoto(lotId: string, name: string, photo: Uint8Array): Promise<SavedCapture> {
    const capture = await this.station.vision.capturePhoto(photo, await this.setupFor('photo'));
    return this.save({ ...capture, lotId, source: 'photo', sourceName: name, photo });
  }

  private async setupFor(source: Capture['source']): Promise<BenchSetup> {
    await this.station.forest();
    const { convention, presentation } = readSettings(this.station.store);
    return { convention, presentation, mmPerPx: source === 'simulator' ? SIMULATED_MM_PER_PX : null };
  }

  private async saveTray({ viewId, source, camera }: View, lotId: string, frame: Uint8Array): Promise<SavedCapture> {
    const { capture, scene } = await this.station.vision.captureFrame(viewId, frame, await this.setupFor(source));
    if (this.isSaved(viewId, scene, lotId)) {
      throw new LycoError('already-saved', 'Nothing has moved since the last capture, so it was not counted again.');
    }
    const saved = await this.save({ ...capture, lotId, source, sourceName: camera });
    this.lastTray = { viewId, scene, captureId: saved.captureId };
    return saved;
  }

  private isSaved(viewId: string, scene: number | undefined, lotId: string): boolean {
    if (scene === undefined || this.lastTray?.viewId !== viewId || this.lastTray.scene !== scene) return false;
    const last = getCapture(this.station.store, this.lastTray.captureId);
    return last.lotId === lotId && !last.undoneAt;
  }

  private async save(capture: NewCapture): Promise<SavedCapture> {
    if (!capture.fruits.length)
      throw new LycoError('no-fruit', 'No fruit was found in the picture, so nothing was saved.');
    const captureId = await saveCapture(this.station.store, capture);
    const cutOff = capture.fruits.filter(({ fruit }) => fruit.cutOff).length;
    return this.station.announce({ captureId, fruit: capture.fruits.length - cutOff, cutOff });
  }
}
