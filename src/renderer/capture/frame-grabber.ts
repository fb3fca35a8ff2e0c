import { frameHeader } from '@/contract/live';
import type { Size } from '@/core/picture/picture';

/** Reads a video's current frame as the engine takes it. The browser converts from the camera's colour space. */
export class FrameGrabber {
  private readonly canvas = new OffscreenCanvas(1, 1);
  private readonly context = this.canvas.getContext('2d', { willReadFrequently: true, alpha: false });

  grab(video: HTMLVideoElement, { width, height }: Size): Uint8Array<ArrayBuffer> {
    if (!this.context) throw new Error('This browser cannot read video frames');
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    this.context.drawImage(video, 0, 0, width, height);
    const header = frameHeader({ width, height });
    const frame = new Uint8Array(header.byteLength + width * height * 4);
    frame.set(new Uint8Array(header.buffer));
    frame.set(this.context.getImageData(0, 0, width, height).data, header.byteLength);
    return frame;
  }
}
