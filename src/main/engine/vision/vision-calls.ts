import type { StepOrCheck } from '@/contract/calibration';
import { LycoError } from '@/contract/errors';
import { unpackFrame } from '@/contract/live';
import type { DeviceChoice } from '@/contract/station';
import type { Calibration } from '@/core/calibration/calibration';
import { isGreyscale } from '@/core/picture/picture';
import { CameraBench, type MeasureRequest } from '../live/camera-bench';
import type { FruitRecord } from '../live/still-scenes';
import { decodePhoto } from '../photos/decode';
import type { LoadedForest } from '../shape/forest-file';
import { found } from '../store/database';
import type { StoredSetup } from '../store/setups';
import { examine } from './examine';
import { Grader } from './grader';
import { checkForBench, openNetworks } from './networks';

export interface VisionOptions {
  model: string;
  device: DeviceChoice;
  forest: LoadedForest;
}

/** What the vision worker offers the engine. */
export function visionCalls({ model, device, forest }: VisionOptions) {
  let ready = openNetworks(model, device).then((networks) => new Grader(networks, forest));
  // A failure to load is reported by the first call, and must not end the worker before then.
  ready.catch(() => {});
  const benches = new Map<string, CameraBench>();

  async function benchOf(viewId: string): Promise<CameraBench> {
    const grader = await ready;
    const bench = benches.get(viewId) ?? new CameraBench(grader);
    benches.set(viewId, bench);
    return bench;
  }

  return {
    async describe() {
      const { manifest, sha256, device } = (await ready).networks;
      return { device, model: { name: manifest.name, licence: manifest.licence, sha256 } };
    },
    checkModel: checkForBench,
    async loadModel(next: string) {
      const networks = await openNetworks(next, device);
      ready = Promise.resolve(new Grader(networks, (await ready).forest));
      benches.clear();
    },
    async setForest(next: LoadedForest) {
      (await ready).forest = next;
    },
    /** Gives a `LiveUpdate` as JSON, which crosses to the main thread many times faster than its outlines would. */
    async see(viewId: string, frame: Uint8Array) {
      return JSON.stringify(await (await benchOf(viewId)).see(unpackFrame(frame)));
    },
    async measure(viewId: string, frame: Uint8Array, request: MeasureRequest) {
      const picture = unpackFrame(frame);
      if (request.isForced && isGreyscale(picture)) {
        throw new LycoError('greyscale-photo', 'The picture has no colour. Check the light, and use a colour camera.');
      }
      return (await benchOf(viewId)).measure(picture, request);
    },
    prepareScene(viewId: string, indices: number[]) {
      return found(benches.get(viewId), 'view').stills.prepare(indices);
    },
    markRecorded(viewId: string, records: (FruitRecord | undefined)[]) {
      benches.get(viewId)?.stills.markRecorded(records);
    },
    async finishView(viewId: string) {
      return (await benches.get(viewId)?.finish()) ?? [];
    },
    closeView(viewId: string) {
      benches.delete(viewId);
    },
    forgetGrades() {
      for (const bench of benches.values()) bench.stills.forget();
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
