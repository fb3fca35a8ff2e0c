import type { Box } from '../geometry/box';
import { clamp } from '../numbers';
import { blankPicture, type Picture, type Size } from './picture';

const MOST_TAPS = 6;
const KEPT_ROWS = 4;

/** For each output pixel along one axis, `count` source pixels and weights that add up to at most 256. */
interface Taps {
  count: number;
  source: Int32Array;
  weight: Int32Array;
}

/** Averages the source pixels under each output pixel; when enlarging, this is linear interpolation. */
function tapsFor(start: number, length: number, outputs: number, limit: number, mostTaps: number): Taps {
  const step = length / outputs;
  const footprint = Math.max(1, step);
  const count = Math.min(Math.ceil(footprint) + 1, mostTaps);
  // A long reduction reads every few pixels, so that its cost does not grow with the photo.
  const stride = Math.ceil(footprint / (count - 1));
  const taps = { count, source: new Int32Array(outputs * count), weight: new Int32Array(outputs * count) };
  for (let i = 0; i < outputs; i++) {
    const from = start + (i + 0.5) * step - footprint / 2;
    let given = 0;
    for (let tap = 0; tap < count; tap++) {
      const first = Math.floor(from) + tap * stride;
      const source = first + (stride >> 1);
      const covered = Math.round(256 * clamp((first + stride - from) / footprint, 0, 1));
      taps.source[i * count + tap] = clamp(source, 0, limit - 1);
      taps.weight[i * count + tap] = source < -1 || source > limit ? 0 : covered - given;
      given = covered;
    }
  }
  return taps;
}

function pixelWords({ data }: Picture): Int32Array {
  return new Int32Array(data.buffer, data.byteOffset, data.length / 4);
}

/** Red and blue share a word, so that two multiplications weigh three channels. Adding a half rounds. */
function packed(redBlue: number, green: number): number {
  return (((redBlue + 0x800080) >> 8) & 0xff00ff) | (((green + 0x8000) >> 8) & 0xff00) | (0xff << 24);
}

/** Resamples one row of `source` into `out`. */
function blendAcross(source: Int32Array, rowStart: number, taps: Taps, out: Int32Array, outStart: number): void {
  const { count, source: columns, weight } = taps;
  for (let tap = 0, at = outStart; tap < weight.length; at++) {
    let redBlue = 0;
    let green = 0;
    for (const end = tap + count; tap < end; tap++) {
      const pixel = source[rowStart + columns[tap]];
      redBlue = (redBlue + Math.imul(pixel & 0xff00ff, weight[tap])) | 0;
      green = (green + Math.imul(pixel & 0xff00, weight[tap])) | 0;
    }
    out[at] = packed(redBlue, green);
  }
}

function addRow(rows: Int32Array, start: number, weight: number, redBlue: Int32Array, green: Int32Array): void {
  for (let x = 0; x < redBlue.length; x++) {
    const pixel = rows[start + x];
    redBlue[x] = (redBlue[x] + Math.imul(pixel & 0xff00ff, weight)) | 0;
    green[x] = (green[x] + Math.imul(pixel & 0xff00, weight)) | 0;
  }
}

function writeRow(redBlue: Int32Array, green: Int32Array, out: Int32Array, start: number): void {
  for (let x = 0; x < redBlue.length; x++) out[start + x] = packed(redBlue[x], green[x]);
}

/**
 * Resamples a window of a picture to `size`, into the top left corner of `into`.
 * What lies beyond the picture is black, as it was when the networks were trained.
 */
export function crop(
  picture: Picture,
  window: Box,
  size: Size,
  into = blankPicture(size.width, size.height),
  mostTaps = MOST_TAPS,
): Picture {
  const { width, height } = size;
  const across = tapsFor(window[0], window[2], width, picture.width, mostTaps);
  const down = tapsFor(window[1], window[3], height, picture.height, mostTaps);
  const [source, out] = [pixelWords(picture), pixelWords(into)];
  // Neighbouring output rows share source rows, so the last few are kept once they are resampled across.
  const kept = new Int32Array(KEPT_ROWS * width);
  const rowInSlot = new Int32Array(KEPT_ROWS).fill(-1);
  const [redBlue, green] = [new Int32Array(width), new Int32Array(width)];
  for (let y = 0; y < height; y++) {
    redBlue.fill(0);
    green.fill(0);
    for (let tap = y * down.count; tap < (y + 1) * down.count; tap++) {
      const row = down.source[tap];
      const weight = down.weight[tap];
      if (weight === 0) continue;
      const start = (row % KEPT_ROWS) * width;
      if (rowInSlot[row % KEPT_ROWS] !== row) blendAcross(source, row * picture.width, across, kept, start);
      rowInSlot[row % KEPT_ROWS] = row;
      addRow(kept, start, weight, redBlue, green);
    }
    writeRow(redBlue, green, out, y * into.width);
  }
  return into;
}

/** The size of a picture once its longer side is `side`. */
export function sizeWithin({ width, height }: Size, side: number): Size {
  const zoom = side / Math.max(width, height);
  return { width: Math.max(1, Math.round(width * zoom)), height: Math.max(1, Math.round(height * zoom)) };
}

/** Fewer taps read fewer of a large picture's pixels, which is faster and averages out less noise. */
export function resize(picture: Picture, size: Size, mostTaps = MOST_TAPS): Picture {
  return crop(picture, [0, 0, picture.width, picture.height], size, undefined, mostTaps);
}
