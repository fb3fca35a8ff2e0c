import type { Box } from '../geometry/box';
import { clamp } from '../numbers';
import { blankPicture, type Picture, type Size } from './picture';

const MOST_TAPS = 6;
/** Taps come in threes, which the loops below take in one stride: that halves their time. */
const STRIDE = 3;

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
  const padded = STRIDE * Math.ceil(count / STRIDE);
  const taps = { count: padded, source: new Int32Array(outputs * padded), weight: new Int32Array(outputs * padded) };
  for (let i = 0; i < outputs; i++) {
    const from = start + (i + 0.5) * step - footprint / 2;
    let given = 0;
    for (let tap = 0; tap < padded; tap++) {
      const first = Math.floor(from) + Math.min(tap, count - 1) * stride;
      const source = first + (stride >> 1);
      const covered = Math.round(256 * clamp((first + stride - from) / footprint, 0, 1));
      taps.source[i * padded + tap] = clamp(source, 0, limit - 1);
      taps.weight[i * padded + tap] = source < -1 || source > limit ? 0 : covered - given;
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

const RED_BLUE = 0xff00ff;
const GREEN = 0xff00;

function weighed(a: number, b: number, c: number, mask: number, ofA: number, ofB: number, ofC: number): number {
  return (Math.imul(a & mask, ofA) + Math.imul(b & mask, ofB) + Math.imul(c & mask, ofC)) | 0;
}

/** Resamples one row of `source` into `out`. */
function blendAcross(source: Int32Array, rowStart: number, taps: Taps, out: Int32Array, outStart: number): void {
  const { count, source: columns, weight } = taps;
  for (let tap = 0, at = outStart; tap < weight.length; at++) {
    let redBlue = 0;
    let green = 0;
    for (const end = tap + count; tap < end; tap += STRIDE) {
      const a = source[rowStart + columns[tap]];
      const b = source[rowStart + columns[tap + 1]];
      const c = source[rowStart + columns[tap + 2]];
      redBlue = (redBlue + weighed(a, b, c, RED_BLUE, weight[tap], weight[tap + 1], weight[tap + 2])) | 0;
      green = (green + weighed(a, b, c, GREEN, weight[tap], weight[tap + 1], weight[tap + 2])) | 0;
    }
    out[at] = packed(redBlue, green);
  }
}

/** Blends the three or six rows that start at `starts` into one row of `out`. */
function blendDown(rows: Int32Array, starts: Int32Array, weights: Int32Array, out: Int32Array): void {
  const [a, b, c, d, e, f] = starts;
  const [ofA, ofB, ofC, ofD = 0, ofE = 0, ofF = 0] = weights;
  for (let x = 0; x < out.length; x++) {
    let redBlue = weighed(rows[a + x], rows[b + x], rows[c + x], RED_BLUE, ofA, ofB, ofC);
    let green = weighed(rows[a + x], rows[b + x], rows[c + x], GREEN, ofA, ofB, ofC);
    if (ofD | ofE | ofF) {
      redBlue = (redBlue + weighed(rows[d + x], rows[e + x], rows[f + x], RED_BLUE, ofD, ofE, ofF)) | 0;
      green = (green + weighed(rows[d + x], rows[e + x], rows[f + x], GREEN, ofD, ofE, ofF)) | 0;
    }
    out[x] = packed(redBlue, green);
  }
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
  const kept = new Int32Array(MOST_TAPS * width);
  const [rowInSlot, starts] = [new Int32Array(MOST_TAPS).fill(-1), new Int32Array(MOST_TAPS)];
  let nextSlot = 0;
  for (let y = 0; y < height; y++) {
    const weights = down.weight.subarray(y * down.count, (y + 1) * down.count);
    for (let tap = 0; tap < down.count; tap++) {
      if (weights[tap] === 0) continue;
      const row = down.source[y * down.count + tap];
      if (!rowInSlot.includes(row)) {
        blendAcross(source, row * picture.width, across, kept, nextSlot * width);
        rowInSlot[nextSlot] = row;
        nextSlot = (nextSlot + 1) % MOST_TAPS;
      }
      starts[tap] = rowInSlot.indexOf(row) * width;
    }
    blendDown(kept, starts, weights, out.subarray(y * into.width, y * into.width + width));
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
