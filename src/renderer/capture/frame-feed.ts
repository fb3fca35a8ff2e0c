import type { CalibrationSummary, StepOrCheck } from '@/contract/calibration';
import type { Failure } from '@/contract/errors';
import { type LiveUpdate, type Outcome, SMALL_FRAME_SIDE, type View } from '@/contract/live';
import type { Point } from '@/core/geometry/outline';
import { sizeWithin } from '@/core/picture/crop';
import type { Size } from '@/core/picture/picture';
import { Cell } from '../app/cell';
import { call, connection, openSocket, upload } from '../app/engine';
import { stableScaleLine } from '../hardware/use-scale';
import { FrameGrabber } from './frame-grabber';

export interface FeedStatus extends Size {
  camera: string;
  isSimulated: boolean;
  framesPerSecond: number;
}

export const feedStatus = new Cell<FeedStatus | undefined>(undefined);

/** A feed without one only shows its camera, and nothing is tracked or counted. */
export interface Watcher {
  onUpdate(update: LiveUpdate): void;
  onOutcome(outcome: Outcome): void;
  onProblem(problem: unknown): void;
}

/** An empty, still bench needs no more frames than it takes to notice a hand. */
const IDLE_FRAME_MS = 120;
const RETRY_MS = 1000;

/** Sends a playing video to the engine: small frames one at a time, the newest winning, and full ones on request. */
export class FrameFeed {
  /** While set, the engine counts nothing by itself. */
  isHeld = false;
  lastFrameAt = performance.now();
  private readonly view: View;
  private readonly small = new FrameGrabber();
  private readonly full = new FrameGrabber();
  private readonly timers = [
    setInterval(() => this.report(), 1000),
    // A file that has ended stays on its last picture, which still has to come to rest and be counted.
    setInterval(() => this.video.ended && this.isFile && this.noteFrame(), IDLE_FRAME_MS),
  ];
  private socket?: WebSocket;
  private frameRequest = 0;
  private awaitingAnswer = false;
  private hasUnsentFrame = false;
  private nextFrameAt = 0;
  private nextPreviewAt = 0;
  private answers = 0;
  private isStopped = false;

  constructor(
    private readonly video: HTMLVideoElement,
    source: Omit<View, 'viewId'>,
    private readonly watcher?: Watcher,
  ) {
    this.view = { ...source, viewId: crypto.randomUUID() };
    this.awaitFrame();
  }

  get size(): Size {
    return { width: this.video.videoWidth, height: this.video.videoHeight };
  }

  /** With `point`, in pixels of the full frame, the fruit there is outlined even if it was not found. */
  async capture(point?: Point): Promise<Outcome> {
    return this.sendFull('capture', await stableScaleLine(), point && { x: `${point[0]}`, y: `${point[1]}` });
  }

  addSecondSide(): Promise<Outcome> {
    return this.sendFull('second-side');
  }

  calibrate(step: StepOrCheck): Promise<CalibrationSummary> {
    return upload('calibrate', { ...this.view, step: JSON.stringify(step) }, this.fullFrame());
  }

  stop(): void {
    this.isStopped = true;
    this.video.cancelVideoFrameCallback(this.frameRequest);
    for (const timer of this.timers) clearInterval(timer);
    feedStatus.set(undefined);
    const { socket, watcher } = this;
    if (socket)
      void call('finishView', this.view)
        .then(watcher?.onOutcome, watcher?.onProblem)
        .finally(() => socket.close());
  }

  private get isFile(): boolean {
    return this.view.source === 'video';
  }

  private fullFrame(): Blob {
    return new Blob([this.full.grab(this.video, this.size, this.lastFrameAt)]);
  }

  private sendFull(route: string, scaleLine?: string, more?: Record<string, string>): Promise<Outcome> {
    // The camera may have failed while the scale settled, and its last picture must not be counted.
    if (this.isStopped) return Promise.reject(new Error('The camera has stopped sending pictures.'));
    return upload(route, { ...this.view, ...more, ...(scaleLine && { scaleLine }) }, this.fullFrame());
  }

  private awaitFrame(): void {
    this.frameRequest = this.video.requestVideoFrameCallback(() => {
      this.awaitFrame();
      this.noteFrame();
    });
  }

  private noteFrame(): void {
    this.lastFrameAt = performance.now();
    this.hasUnsentFrame = true;
    if (!this.watcher) this.answers++;
    this.sendIfFree();
  }

  private sendIfFree(): void {
    if (!this.watcher || this.isStopped || connection.get() !== 'online' || !this.video.videoWidth) return;
    this.socket ??= this.connect(this.watcher);
    const isFree = !this.awaitingAnswer && this.socket.readyState === WebSocket.OPEN;
    if (!isFree || !this.hasUnsentFrame || performance.now() < this.nextFrameAt) return;
    this.socket.send(this.small.grab(this.video, sizeWithin(this.size, SMALL_FRAME_SIDE), this.lastFrameAt));
    this.awaitingAnswer = true;
    this.hasUnsentFrame = false;
  }

  private connect(watcher: Watcher): WebSocket {
    const socket = openSocket('frames', { viewId: this.view.viewId });
    socket.onmessage = ({ data }) => this.hear(JSON.parse(data), watcher);
    socket.onclose = () => {
      // Without the engine the last outlines would stay, over fruit that may have moved.
      if (!this.isStopped)
        watcher.onUpdate({ ...this.size, fruits: [], isStill: false, hasHand: false, wantsFullFrame: false });
      this.socket = undefined;
      this.awaitingAnswer = false;
    };
    return socket;
  }

  private hear(answer: LiveUpdate | { error: Failure }, watcher: Watcher): void {
    this.awaitingAnswer = false;
    if ('error' in answer) {
      watcher.onProblem(answer.error.message);
      return;
    }
    this.answers++;
    this.nextFrameAt = answer.isStill && !answer.fruits.length ? performance.now() + IDLE_FRAME_MS : 0;
    watcher.onUpdate(answer);
    this.sendIfFree();
    if (answer.wantsFullFrame && performance.now() >= this.nextPreviewAt) void this.preview(answer, watcher);
  }

  private async preview({ isStill, fruits }: LiveUpdate, watcher: Watcher): Promise<void> {
    this.nextPreviewAt = Infinity;
    try {
      const scaleLine = isStill && fruits.length ? await stableScaleLine() : undefined;
      if (!this.isStopped) watcher.onOutcome(await this.sendFull('preview', scaleLine, { hold: `${this.isHeld}` }));
      this.nextPreviewAt = 0;
    } catch (error) {
      watcher.onProblem(error);
      this.nextPreviewAt = performance.now() + RETRY_MS;
    }
  }

  private report(): void {
    const { camera, source } = this.view;
    feedStatus.set({ ...this.size, camera, isSimulated: source === 'simulator', framesPerSecond: this.answers });
    this.answers = 0;
  }
}
