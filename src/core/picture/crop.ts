import type { Box } from '../geometry/box';
import { clamp } from '../numbers';
import { blankPicture, type Picture, type Size } from './picture';

const MOST_TAPS = 6;
const RED_AND_BLUE = 0x00ff00ff;
const GREEN = 0x0000ff00;

/** For each output pixel along one axis, `count` source pixels and weights that add up to at most 256. */
interface Taps {
  count: number;
  source: Int32Array;
  weight: Int32Array;
}

/** Averages the source pixels under each output pixel; when enlarging, this is linear interpolation. */
function tapsFor(start: number, length: number, outputs: number, limit: number): Taps {
  const step = length / outputs;
  const footprint = Math.max(1, step);
  const count = Math.min(Math.ceil(footprint) + 1, MOST_TAPS);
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

/**
 * Resamples each row and writes the result transposed, so that a second call resamples down and turns it back.
 * Red and blue share a word, so that two multiplications weigh three channels.
 */
function blendAndTranspose(
  source: Int32Array,
  rowStarts: Int32Array,
  taps: Taps,
  out: Int32Array,
  pitch: number,
): void {
  const { count, source: columns, weight } = taps;
  for (let row = 0; row < rowStarts.length; row++) {
    const rowStart = rowStarts[row];
    for (let tap = 0, at = row; tap < weight.length; at += pitch) {
      let redBlue = 0x00800080;
      let green = 0x00008000;
      for (const end = tap + count; tap < end; tap++) {
        const pixel = source[rowStart + columns[tap]];
        redBlue = (redBlue + Math.imul(pixel & RED_AND_BLUE, weight[tap])) | 0;
        green = (green + Math.imul(pixel & GREEN, weight[tap])) | 0;
      }
      out[at] = ((redBlue >>> 8) & RED_AND_BLUE) | ((green >>> 8) & GREEN) | 0xff000000;
    }
  }
}

/**
 * Resamples a window of a picture to `size`, into the top left corner of `into`.
 * What lies beyond the picture is black, as it was when the networks were trained.
 */
export function crop(picture: Picture, window: Box, size: Size, into = blankPicture(size.width, size.height)): Picture {
  const across = tapsFor(window[0], window[2], size.width, picture.width);
  const down = tapsFor(window[1], window[3], size.height, picture.height);
  const rows = [...new Set(down.source)];
  const placeOfRow = new Map(rows.map((row, place) => [row, place]));
  const columns = new Int32Array(size.width * rows.length);
  const rowStarts = Int32Array.from(rows, (row) => row * picture.width);
  blendAndTranspose(pixelWords(picture), rowStarts, across, columns, rows.length);
  const columnStarts = new Int32Array(size.width).map((_, column) => column * rows.length);
  const downPlaces = { ...down, source: down.source.map((row) => placeOfRow.get(row) ?? 0) };
  blendAndTranspose(columns, columnStarts, downPlaces, pixelWords(into), into.width);
  return into;
}

/** The size of a picture once its longer side is `side`. */
export function sizeWithin({ width, height }: Size, side: number): Size {
  const zoom = side / Math.max(width, height);
  return { width: Math.max(1, Math.round(width * zoom)), height: Math.max(1, Math.round(height * zoom)) };
}

export function resize(picture: Picture, size: Size, into?: Picture): Picture {
  return crop(picture, [0, 0, picture.width, picture.height], size, into);
}
