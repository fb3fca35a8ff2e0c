import type { Frame, LiveUpdate } from '@/contract/live';
import type { Grader } from '../vision/grader';
import type { PreparedCapture } from './full-frame';
import { liveFruitOf } from './known';
import { LiveView } from './live-view';
import { MovingFruit } from './moving-fruit';
import { type Scene, type SceneRequest, StillScenes } from './still-scenes';

export interface MeasureRequest extends SceneRequest {
  isFlow: boolean;
  /** False while no lot can take fruit. */
  mayCount: boolean;
  readsLabels: boolean;
}

export interface Measurement {
  scene?: Scene;
  passed: PreparedCapture[];
  missed: number;
  /** The code on the one label in view. Null if a still bench shows none. */
  code?: string | null;
}

/** A label that is held up never comes to rest, so it is looked for this often while a hand is in view. */
const BETWEEN_LABEL_READS_MS = 700;

/** Everything that the vision worker keeps about one camera. It says when it needs a full frame, and measures it. */
export class CameraBench {
  readonly stills: StillScenes;
  private readonly view: LiveView;
  private readonly moving: MovingFruit;
  private last?: MeasureRequest;
  private labelRead = { stillScene: -1, atMs: 0 };

  constructor(grader: Grader) {
    this.view = new LiveView(grader.networks);
    this.stills = new StillScenes(grader, this.view);
    this.moving = new MovingFruit(grader, this.view);
  }

  async see(frame: Frame): Promise<LiveUpdate> {
    const { view, stills, moving } = this;
    const gapMs = frame.atMs - view.nowMs;
    const ended = await view.see(frame);
    const isFlow = !!this.last?.isFlow && this.last.mayCount;
    stills.watch(ended, gapMs);
    moving.end(ended, isFlow);
    const wantsFullFrame = !this.last || stills.wantsFrame() || moving.wantsFrame(isFlow) || this.wantsLabel();
    const { size, isStill, fault, hands } = view;
    return {
      ...size,
      fruits: view.inSight.flatMap(liveFruitOf),
      isStill,
      hasHand: hands.hasHand,
      fault,
      wantsFullFrame,
    };
  }

  async measure(picture: Frame, request: MeasureRequest): Promise<Measurement> {
    const { view, moving } = this;
    this.last = request;
    // The pedal can come before the first small frame.
    if (!view.size.width) await view.seeShrunk(picture);
    const isStill = request.isForced || view.isStillIn(picture);
    const code =
      !request.isForced && (isStill || this.wantsLabel()) ? await this.readLabel(picture, isStill) : undefined;
    const scene = isStill ? await this.stills.measure(picture, request) : undefined;
    if (!isStill)
      await moving.measure(picture, request.setup, request.isFlow && request.mayCount ? request.lotId : null);
    const { missed } = moving;
    moving.missed = 0;
    return { scene, code, missed, passed: await moving.takePassed() };
  }

  /** Gives the fruit that were on their way out when the camera stopped. */
  finish(): Promise<PreparedCapture[]> {
    this.moving.endAll();
    return this.moving.takePassed();
  }

  private wantsLabel(): boolean {
    const { hands, isStill, nowMs } = this.view;
    return (
      !!this.last?.readsLabels && hands.hasHand && !isStill && nowMs - this.labelRead.atMs > BETWEEN_LABEL_READS_MS
    );
  }

  private async readLabel(picture: Frame, isStill: boolean): Promise<Measurement['code']> {
    const { scene, nowMs, hands } = this.view;
    if (!this.last?.readsLabels || scene === this.labelRead.stillScene) return undefined;
    this.labelRead = { stillScene: isStill ? scene : -1, atMs: nowMs };
    const codes = await (await import('./read-label')).readLabels(picture);
    if (!codes.length && isStill && !hands.hasHand) return null;
    return codes.length === 1 ? codes[0] : undefined;
  }
}
