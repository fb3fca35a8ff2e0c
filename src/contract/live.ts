import { z } from 'zod';
import type { Ripeness } from '@/core/colour/ripeness';
import type { Outline } from '@/core/geometry/outline';
import type { Flag } from '@/core/grading/fruit';
import type { Conformity } from '@/core/grading/specification';
import type { Picture, Size } from '@/core/picture/picture';
import type { Note } from '@/core/shape/notes';
import { LycoError } from './errors';
import { LIMITS } from './limits';

/** The longer side of the frames that are sent for tracking. */
export const SMALL_FRAME_SIDE = 640;

/** A fruit as the overlay draws it, in pixels of the small frame. */
export interface LiveFruit {
  trackId: number;
  outline: Outline;
  /** Present once a full frame with this fruit in it has been measured. */
  measured?: {
    ripeness: Ripeness | null;
    conformity: Conformity | null;
    blossomAngle: number;
    note: Note | null;
    diameterMm: number | null;
    flags: Flag[];
  };
}

export interface LiveUpdate extends Size {
  fruits: LiveFruit[];
  wantsFullFrame: boolean;
}

/** Names a page's view of its camera. It is sent in the address of the frame socket and of each full frame. */
export const viewSchema = z.object({
  viewId: z.uuid(),
  source: z.enum(['camera', 'simulator']),
  camera: z.string().max(200),
});
export type View = z.infer<typeof viewSchema>;

const HEADER_BYTES = 8;

/** A frame travels as its width and height, each a little-endian 32-bit number, and then its RGBA bytes. */
export function frameHeader({ width, height }: Size): Uint32Array<ArrayBuffer> {
  return Uint32Array.of(width, height);
}

export function sizeOfFrame(bytes: Uint8Array): Size {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [width, height] = bytes.length < HEADER_BYTES ? [0, 0] : [header.getUint32(0, true), header.getUint32(4, true)];
  if (Math.min(width, height) < LIMITS.shortestSidePx || bytes.length !== HEADER_BYTES + width * height * 4) {
    throw new LycoError('bad-input', `A frame of ${bytes.length} bytes cannot be ${width} × ${height} pixels.`);
  }
  return { width, height };
}

export function unpackFrame(bytes: Uint8Array): Picture {
  // A copy, because pixels are read as words and must start on a word's boundary.
  return { ...sizeOfFrame(bytes), data: new Uint8Array(bytes.subarray(HEADER_BYTES)) };
}
