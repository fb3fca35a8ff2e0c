import type { CalibrationSummary, StepOrCheck } from '@/contract/calibration';
import type { Failure } from '@/contract/errors';
import { type LiveUpdate, SMALL_FRAME_SIDE, type View } from '@/contract/live';
import type { SavedCapture } from '@/contract/lots';
import { sizeWithin } from '@/core/picture/crop';
import type { Size } from '@/core/picture/picture';
import { Cell } from '../app/cell';
import { connection, openSocket, upload } from '../app/engine';
import { notify } from '../app/notices';
import { FrameGrabber } from './frame-grabber';

export interface FeedStatus extends Size {
  camera: string;
  isSimulated: boolean;
  framesPerSecond: number;
}

export const feedStatus = new Cell<FeedStatus | undefined>(undefined);

/** Sends a playing video to the engine: small frames one at a time, the newest winning, and full ones on request. */
export class FrameFeed {
  lastFrameAt = performance.now();
  private readonly view: View;
  private readonly small = new FrameGrabber();
  private readonly full = new FrameGrabber();
  private readonly reporter = setInterval(() => this.report(), 1000);
  private socket?: WebSocket;
  private frameRequest = 0;
  private awaitingAnswer = false;
  private hasUnsentFrame = false;
  private previewing = false;
  private answers = 0;

  constructor(
    private readonly video: HTMLVideoElement,
    source: Omit<View, 'viewId'>,
    private readonly onUpdate: (update: LiveUpdate) => void,
  ) {
    this.view = { ...source, viewId: crypto.randomUUID() };
    this.awaitFrame();
  }

  capture(lotId: string, secondSide: boolean): Promise<SavedCapture> {
    return upload('capture', { ...this.view, lotId, secondSide: `${secondSide}` }, this.fullFrame());
  }

  calibrate(step: StepOrCheck): Promise<CalibrationSummary> {
    return upload('calibrate', { ...this.view, step: JSON.stringify(step) }, this.fullFrame());
  }

  stop(): void {
    this.video.cancelVideoFrameCallback(this.frameRequest);
    clearInterval(this.reporter);
    this.socket?.close();
    feedStatus.set(undefined);
  }

  private get size(): Size {
    return { width: this.video.videoWidth, height: this.video.videoHeight };
  }

  private fullFrame(): Blob {
    return new Blob([this.full.grab(this.video, this.size)]);
  }

  private awaitFrame(): void {
    this.frameRequest = this.video.requestVideoFrameCallback(() => {
      this.lastFrameAt = performance.now();
      this.hasUnsentFrame = true;
      this.awaitFrame();
      this.sendIfFree();
    });
  }

  private sendIfFree(): void {
    if (connection.get() !== 'online' || !this.video.videoWidth) return;
    this.socket ??= this.connect();
    if (this.awaitingAnswer || !this.hasUnsentFrame || this.socket.readyState !== WebSocket.OPEN) return;
    this.socket.send(this.small.grab(this.video, sizeWithin(this.size, SMALL_FRAME_SIDE)));
    this.awaitingAnswer = true;
    this.hasUnsentFrame = false;
  }

  private connect(): WebSocket {
    const socket = openSocket('frames', { viewId: this.view.viewId });
    socket.onmessage = ({ data }) => this.hear(JSON.parse(data));
    socket.onclose = () => {
      // Without the engine the last outlines would stay, over fruit that may have moved.
      this.onUpdate({ ...this.size, fruits: [], wantsFullFrame: false });
      this.socket = undefined;
      this.awaitingAnswer = false;
    };
    return socket;
  }

  private hear(answer: LiveUpdate | { error: Failure }): void {
    this.awaitingAnswer = false;
    if ('error' in answer) {
      notify('problem', answer.error.message);
      return;
    }
    this.answers++;
    this.onUpdate(answer);
    if (answer.wantsFullFrame && !this.previewing) void this.preview();
    this.sendIfFree();
  }

  private async preview(): Promise<void> {
    this.previewing = true;
    // The engine asks again with its next answer, so a failure needs no handling here.
    await upload('preview', this.view, this.fullFrame()).catch(() => {});
    this.previewing = false;
  }

  private report(): void {
    const { camera, source } = this.view;
    feedStatus.set({ ...this.size, camera, isSimulated: source === 'simulator', framesPerSecond: this.answers });
    this.answers = 0;
  }
}
