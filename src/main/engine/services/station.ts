import { EventEmitter } from 'node:events';
import type { BirpcReturn } from 'birpc';
import type { DeviceChoice } from '@/contract/station';
import { firstModel, StationModel } from '../models/station-model';
import type { LoadedForest } from '../shape/forest-file';
import { adoptedSha256, loadForest } from '../store/forests';
import { openStore, type Store } from '../store/store';
import { disableTelemetry } from '../vision/runtime';
import type { VisionCalls, VisionOptions } from '../vision/vision-calls';
import { startWorker } from '../workers/worker-rpc';

import { Counter } from './counter';

export interface StationOptions {
  dataDir: string;
  model: string;
  device: DeviceChoice;
}

/** The running engine: its store, its vision worker and the forest in use. */
export class Station extends EventEmitter<{ changed: [] }> {
  readonly counter = new Counter(this);

  private constructor(
    readonly store: Store,
    readonly vision: BirpcReturn<VisionCalls, object>,
    readonly model: StationModel,
    private loaded: { adopted: string | null; forest: LoadedForest },
  ) {
    super();
  }

  static async start({ dataDir, model, device }: StationOptions): Promise<Station> {
    disableTelemetry();
    const store = openStore(dataDir);
    const adopted = adoptedSha256(store);
    const forest = await loadForest(store, adopted);
    const vision = startWorker<VisionCalls>('vision-worker', {
      model: firstModel(model),
      device,
      forest,
    } satisfies VisionOptions);
    await vision.calls.describe().catch(async (error) => {
      await vision.stop();
      throw error;
    });
    const inUse = new StationModel(dataDir, model, vision.calls);
    await inUse.follow();
    return new Station(store, vision.calls, inUse, { adopted, forest });
  }

  /** Asks the store each time, because the command line can adopt a forest while the app runs. */
  async forest(): Promise<LoadedForest> {
    await this.model.follow();
    const adopted = adoptedSha256(this.store);
    if (adopted !== this.loaded.adopted) {
      this.loaded = { adopted, forest: await loadForest(this.store, adopted) };
      await this.vision.setForest(this.loaded.forest);
      await this.vision.forgetGrades();
    }
    return this.loaded.forest;
  }

  /** Tells the pages that a result has changed what is stored. */
  announce<T>(result: T): T {
    this.emit('changed');
    return result;
  }
}
