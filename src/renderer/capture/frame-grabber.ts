import { frameHeader } from '@/contract/live';
import type { Size } from '@/core/picture/picture';

/** Reads a video's current frame as the engine takes it. The browser converts from the camera's colour space. */
export class FrameGrabber {
  private readonly canvas = new OffscreenCanvas(1, 1);
  private readonly context = this.canvas.getContext('2d', { willReadFrequently: true, alpha: false });
  private frame = new Uint8Array(0);

  /** The bytes are written over by the next call. A socket and a Blob both copy them at once. */
  grab(video: HTMLVideoElement, { width, height }: Size, atMs: number): Uint8Array<ArrayBuffer> {
    if (!this.context) throw new Error('This browser cannot read video frames');
    const header = frameHeader({ width, height }, atMs);
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
      this.frame = new Uint8Array(header.length + width * height * 4);
    }
    this.context.drawImage(video, 0, 0, width, height);
    this.frame.set(header);
    this.frame.set(this.context.getImageData(0, 0, width, height).data, header.length);
    return this.frame;
  }
}
