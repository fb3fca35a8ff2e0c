import {
  convertRgbToLrgb,
  convertRgbToXyz65,
  convertXyz65ToLab65,
  differenceCiede2000,
  modeLab65,
  useMode as registerMode,
} from 'culori/fn';
import { DEGREE, times } from '../numbers';
import type { Rgb } from '../picture/picture';

/** CIELAB under D65, 2° observer. */
export type Lab = [lightness: number, a: number, b: number];

registerMode(modeLab65);

/** Linear light for each sRGB byte, which spares three powers a pixel. */
export const LINEAR = Float64Array.from(times(256, (byte) => convertRgbToLrgb({ r: byte / 255, g: 0, b: 0 }).r));

const [RED, GREEN, BLUE] = [
  { r: 1, g: 0, b: 0 },
  { r: 0, g: 1, b: 0 },
  { r: 0, g: 0, b: 1 },
].map(convertRgbToXyz65);

export function labOfLinear([red, green, blue]: Rgb): Lab {
  const { l, a, b } = convertXyz65ToLab65({
    x: RED.x * red + GREEN.x * green + BLUE.x * blue,
    y: RED.y * red + GREEN.y * green + BLUE.y * blue,
    z: RED.z * red + GREEN.z * green + BLUE.z * blue,
  });
  return [l, a, b];
}

/** In degrees from -90 to 270, so that the pinks just below 0 stay next to the reds. */
export function hueOf(lab: Lab): number {
  const hue = Math.atan2(lab[2], lab[1]) / DEGREE;
  return hue < -90 ? hue + 360 : hue;
}

export function chromaOf(lab: Lab): number {
  return Math.sqrt(lab[1] ** 2 + lab[2] ** 2);
}

const ciede2000 = differenceCiede2000();

export function deltaE([l1, a1, b1]: Lab, [l2, a2, b2]: Lab): number {
  return ciede2000({ mode: 'lab65', l: l1, a: a1, b: b1 }, { mode: 'lab65', l: l2, a: a2, b: b2 });
}
