import { z } from 'zod';
import type { Ripeness } from '@/core/colour/ripeness';
import type { Outline } from '@/core/geometry/outline';
import type { Bin } from '@/core/grading/bin';
import type { Flag } from '@/core/grading/fruit';
import { LONGEST_SCALE_LINE } from '@/core/hardware/scale-lines';
import type { Picture, Size } from '@/core/picture/picture';
import type { PictureFault } from '@/core/picture/quality';
import type { Note } from '@/core/shape/notes';
import { LycoError } from './errors';
import { LIMITS } from './limits';

/** The longer side of the frames that are sent for tracking. */
export const SMALL_FRAME_SIDE = 640;

/** The record that a fruit in view already has. Its bin is the record's, which knows of marked defects. */
export interface Counted {
  fruitId: string;
  captureId: string;
  state: 'counted' | 'undone' | 'removed';
  bin: Bin;
}

/** A fruit as the overlay draws it, in pixels of the small frame. */
export interface LiveFruit {
  trackId: number;
  outline: Outline;
  /** Present once a full frame with this fruit in it has been measured. */
  measured?: {
    ripeness: Ripeness | null;
    bin: Bin;
    blossomAngle: number;
    note: Note | null;
    diameterMm: number | null;
    flags: Flag[];
    attention?: Flag;
  };
  counted?: Counted;
}

export interface LiveUpdate extends Size {
  fruits: LiveFruit[];
  isStill: boolean;
  hasHand: boolean;
  fault?: PictureFault;
  wantsFullFrame: boolean;
}

/** Names a page's view of its camera. It is sent in the address of the frame socket and of each full frame. */
export const viewSchema = z.object({
  viewId: z.uuid(),
  source: z.enum(['camera', 'video', 'simulator']),
  camera: z.string().max(300),
});
export type View = z.infer<typeof viewSchema>;

/** What comes with a full frame. */
export const fullFrameSchema = viewSchema.extend({
  /** The scale's newest line, while it is fresh. */
  scaleLine: z.string().max(LONGEST_SCALE_LINE).optional(),
  /** Fruit are being turned over, and must not be taken for new ones. */
  hold: z.stringbool().default(false),
  /** Where the operator sees a fruit that was missed, in pixels of the full frame. */
  x: z.coerce.number().optional(),
  y: z.coerce.number().optional(),
});
export type FullFrameQuery = z.output<typeof fullFrameSchema>;

/** What a full frame led to. */
export interface Outcome {
  added: number;
  /** Counted before, and now stored from a better view. */
  improved: number;
  /** These three are among the added and improved. */
  rejected: number;
  attention: number;
  cutOff: number;
  /** Passed through the picture without one usable view. */
  missed: number;
  weighedG?: number;
  /** The code of a label that the camera has just read. */
  code?: string;
}

export const NOTHING_SAVED: Outcome = { added: 0, improved: 0, rejected: 0, attention: 0, cutOff: 0, missed: 0 };

export interface Frame extends Picture {
  /** When it was taken, on the page's clock. */
  atMs: number;
}

const HEADER_BYTES = 16;

/** A frame travels as its width and height (32-bit) and time (a 64-bit float), little-endian, then its RGBA bytes. */
export function frameHeader({ width, height }: Size, atMs = 0): Uint8Array<ArrayBuffer> {
  const header = new DataView(new ArrayBuffer(HEADER_BYTES));
  header.setUint32(0, width, true);
  header.setUint32(4, height, true);
  header.setFloat64(8, atMs, true);
  return new Uint8Array(header.buffer);
}

export function sizeOfFrame(bytes: Uint8Array): Size {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [width, height] = bytes.length < HEADER_BYTES ? [0, 0] : [header.getUint32(0, true), header.getUint32(4, true)];
  if (Math.min(width, height) < LIMITS.shortestSidePx || bytes.length !== HEADER_BYTES + width * height * 4) {
    throw new LycoError('bad-input', `A frame of ${bytes.length} bytes cannot be ${width} × ${height} pixels.`);
  }
  return { width, height };
}

export function unpackFrame(bytes: Uint8Array): Frame {
  const size = sizeOfFrame(bytes);
  const pixels = bytes.subarray(HEADER_BYTES);
  const atMs = new DataView(bytes.buffer, bytes.byteOffset).getFloat64(8, true) || 0;
  // Pixels are read as words, and must start on a word's boundary.
  return { ...size, atMs, data: pixels.byteOffset % 4 ? new Uint8Array(pixels) : pixels };
}
