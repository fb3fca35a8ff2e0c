import type { Point } from '../geometry/outline';
import { clamp, median, times } from '../numbers';
import { resize, sizeWithin } from '../picture/crop';
import { type Picture, type Rgb, sampleColour } from '../picture/picture';
import { type Blob, findBlobs } from './blobs';

const SEARCH_SIDE = 1920;
/** The light on the paper is judged from the picture at this size, where dots have melted away. */
const SHADING_SIDE = 24;
const DARK_SHARE = 0.55;

function greenAt({ data, width, height }: Picture, x: number, y: number): number {
  return data[(clamp(Math.floor(y), 0, height - 1) * width + clamp(Math.floor(x), 0, width - 1)) * 4 + 1];
}

export function ringAround([x, y]: Point, radius: number): Point[] {
  return times(24, (i) => [x + radius * Math.cos((i * Math.PI) / 12), y + radius * Math.sin((i * Math.PI) / 12)]);
}

/** The centre of a dot's ink to a small part of a pixel, or nothing if there is no clean dot on paper there. */
export function centreOfDot(picture: Picture, [roughX, roughY]: Point, radius: number): Point | undefined {
  const ring = ringAround([roughX, roughY], 1.6 * radius).map(([x, y]) => greenAt(picture, x, y));
  const [paper, ink] = [median(ring), greenAt(picture, roughX, roughY)];
  if (ink > DARK_SHARE * paper || Math.min(...ring) < 0.8 * paper) return undefined;
  let [total, sumX, sumY] = [0, 0, 0];
  const reach = 1.55 * radius;
  for (let y = Math.floor(roughY - reach) + 0.5; y < roughY + reach; y++) {
    for (let x = Math.floor(roughX - reach) + 0.5; x < roughX + reach; x++) {
      if ((x - roughX) ** 2 + (y - roughY) ** 2 > reach ** 2) continue;
      // The dead bands at both ends keep noise in the paper and the ink from pulling at the centre.
      const weight = clamp(((paper - greenAt(picture, x, y)) / (paper - ink) - 0.15) / 0.7, 0, 1);
      total += weight;
      sumX += weight * x;
      sumY += weight * y;
    }
  }
  return [sumX / total, sumY / total];
}

/** Every round black dot on a light ground. */
export function findDots(picture: Picture): Blob[] {
  const view =
    picture.width > SEARCH_SIDE || picture.height > SEARCH_SIDE
      ? resize(picture, sizeWithin(picture, SEARCH_SIDE))
      : picture;
  const shading = resize(resize(view, sizeWithin(view, 4 * SHADING_SIDE)), sizeWithin(view, SHADING_SIDE));
  const mask = new Uint8Array(view.width * view.height);
  const light: Rgb = [0, 0, 0];
  for (let cell = 0; cell < mask.length; cell++) {
    const [x, y] = [(cell % view.width) / view.width, cell / mask.length];
    if (cell % 8 === 0) sampleColour(shading, x * shading.width, y * shading.height, light);
    mask[cell] = Number(view.data[cell * 4 + 1] < DARK_SHARE * light[1]);
  }
  const zoom = picture.width / view.width;
  return findBlobs(mask, view.width, 20).flatMap((blob) => {
    if (blob.solidity < 0.97 || blob.roundness < 0.6) return [];
    const area = blob.area * zoom ** 2;
    const centre = centreOfDot(picture, [blob.centre[0] * zoom, blob.centre[1] * zoom], Math.sqrt(area / Math.PI));
    return centre ? [{ ...blob, centre, area }] : [];
  });
}
