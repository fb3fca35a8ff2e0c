import type { StepOrCheck } from '@/contract/calibration';
import { LycoError } from '@/contract/errors';
import { unpackFrame } from '@/contract/live';
import type { DeviceChoice } from '@/contract/station';
import type { Calibration } from '@/core/calibration/calibration';
import { isGreyscale } from '@/core/picture/picture';
import { decodePhoto } from '../photos/decode';
import { encodeFrame } from '../photos/encode';
import type { LoadedForest } from '../shape/forest-file';
import type { StoredSetup } from '../store/setups';
import { examine } from './examine';
import { Grader } from './grader';
import { LiveView } from './live-view';
import { openNetworks } from './networks';

export interface VisionOptions {
  model: string;
  device: DeviceChoice;
  forest: LoadedForest;
}

/** What the vision worker offers the engine. */
export function visionCalls({ model, device, forest }: VisionOptions) {
  const ready = openNetworks(model, device).then((networks) => new Grader(networks, forest));
  // A failure to load is reported by the first call, and must not end the worker before then.
  ready.catch(() => {});
  const views = new Map<string, LiveView>();

  async function gradeFrame(viewId: string, frame: Uint8Array, setup: StoredSetup) {
    const [grader, picture, view] = [await ready, unpackFrame(frame), views.get(viewId)];
    const scene = view?.scene;
    const graded = await grader.grade(picture, setup);
    if (scene !== undefined) view?.showGraded(graded, picture.width, scene, performance.now());
    return { grader, picture, graded, scene };
  }

  return {
    async describe() {
      const { manifest, sha256, device } = (await ready).networks;
      return { device, model: { name: manifest.name, licence: manifest.licence, sha256 } };
    },
    async setForest(next: LoadedForest) {
      (await ready).forest = next;
    },
    async see(viewId: string, frame: Uint8Array) {
      const { networks } = await ready;
      const view = views.get(viewId) ?? new LiveView(networks);
      views.set(viewId, view);
      return view.see(unpackFrame(frame), performance.now());
    },
    closeView(viewId: string) {
      views.delete(viewId);
    },
    forgetGrades() {
      for (const view of views.values()) view.forgetGrades();
    },
    async preview(viewId: string, frame: Uint8Array, setup: StoredSetup) {
      await gradeFrame(viewId, frame, setup);
    },
    async captureFrame(viewId: string, frame: Uint8Array, setup: StoredSetup) {
      const { grader, picture, graded, scene } = await gradeFrame(viewId, frame, setup);
      if (isGreyscale(picture)) {
        throw new LycoError('greyscale-photo', 'The picture has no colour. Check the light, and use a colour camera.');
      }
      const [capture, photo] = await Promise.all([grader.prepareCapture(picture, graded, setup), encodeFrame(picture)]);
      return { capture: { ...capture, photo }, scene };
    },
    async examine(frame: Uint8Array, before: Calibration, step: StepOrCheck) {
      return examine((await ready).networks, unpackFrame(frame), before, step);
    },
    async capturePhoto(photo: Uint8Array, setup: StoredSetup) {
      const [grader, picture] = [await ready, await decodePhoto(photo)];
      return grader.prepareCapture(picture, await grader.grade(picture, setup), setup);
    },
  };
}

export type VisionCalls = ReturnType<typeof visionCalls>;
