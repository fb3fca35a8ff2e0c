import { clamp } from '../numbers';

export interface Size {
  width: number;
  height: number;
}

/** Upright sRGB, four bytes a pixel in RGBA order, as a canvas holds it. Alpha is ignored. */
export interface Picture extends Size {
  data: Uint8Array;
}

export type Rgb = [red: number, green: number, blue: number];

export function longerSideOf({ width, height }: Size): number {
  return Math.max(width, height);
}

export function blankPicture(width: number, height: number): Picture {
  return { width, height, data: new Uint8Array(width * height * 4) };
}

/** Bilinear colour at a point, written into `out`. Beyond the picture its border continues. */
export function sampleColour<Out extends Rgb | Float64Array>(
  { width, height, data }: Picture,
  x: number,
  y: number,
  out: Out,
): Out {
  const column = clamp(x - 0.5, 0, width - 1.001);
  const row = clamp(y - 0.5, 0, height - 1.001);
  const across = column - (column | 0);
  const down = row - (row | 0);
  const upper = ((row | 0) * width + (column | 0)) * 4;
  const lower = upper + width * 4;
  for (let c = 0; c < 3; c++) {
    const top = data[upper + c] + (data[upper + 4 + c] - data[upper + c]) * across;
    const bottom = data[lower + c] + (data[lower + 4 + c] - data[lower + c]) * across;
    out[c] = top + (bottom - top) * down;
  }
  return out;
}

/** True when next to no pixel has colour, as from a monochrome camera or a black-and-white filter. */
export function isGreyscale({ data }: Picture): boolean {
  // A prime stride does not fall into step with the rows.
  for (let i = 0; i < data.length; i += 4 * 31) {
    if (Math.abs(data[i] - data[i + 1]) > 3 || Math.abs(data[i + 2] - data[i + 1]) > 3) return false;
  }
  return true;
}
