import { type ModelsState, STATION_MODEL } from '@/contract/calls/models';
import { messageOf } from '@/contract/errors';
import type { ModelInfo } from '@/contract/station';
import { BUILT_IN, ModelLibrary } from './library';

interface Vision {
  describe(): Promise<{ model: ModelInfo }>;
  loadModel(model: string): Promise<void>;
  checkModel(model: string): Promise<void>;
}

/** What the vision worker opens first. An imported model follows, so that a damaged one cannot stop the station. */
export function firstModel(option: string): string {
  return option === STATION_MODEL ? BUILT_IN : option;
}

/** Keeps the vision worker on the model that was last chosen, on the screen or on the command line. */
export class StationModel {
  readonly library: ModelLibrary;
  private readonly isFixed: boolean;
  private followed = BUILT_IN;
  private switching = Promise.resolve();
  private problem: string | null = null;

  constructor(
    dataDir: string,
    option: string,
    private readonly vision: Vision,
  ) {
    this.library = new ModelLibrary(dataDir);
    this.isFixed = option !== STATION_MODEL;
  }

  readonly check = (folder: string) => this.vision.checkModel(folder);

  /** With `afresh` the chosen model is read again even if it is the same, since it may have been mended. */
  follow(afresh = false): Promise<void> {
    this.switching = this.switching.catch(() => {}).then(() => this.switchToChosen(afresh));
    return this.switching;
  }

  private async switchToChosen(afresh: boolean): Promise<void> {
    if (this.isFixed) return;
    try {
      const chosen = this.library.chosen();
      if (chosen === this.followed && !(afresh && this.problem)) return;
      this.followed = chosen;
      await this.vision.loadModel(chosen);
      this.problem = null;
    } catch (error) {
      if (!this.problem) await this.vision.loadModel(BUILT_IN);
      this.problem = messageOf(error);
    }
  }

  async state(): Promise<ModelsState> {
    await this.follow(true);
    const [models, { model }] = await Promise.all([this.library.list(), this.vision.describe()]);
    const { problem, isFixed } = this;
    return { models, changes: this.library.changes(), runningSha256: model.sha256, problem, isFixed };
  }
}
