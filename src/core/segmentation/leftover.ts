import { polygonCentroid } from 'd3-polygon';
import { between, everyNth, scale } from '../geometry/outline';
import { fillOutline } from '../geometry/spans';
import { median, times } from '../numbers';
import { resize, sizeWithin } from '../picture/crop';
import type { Picture, Size } from '../picture/picture';
import type { Instance } from './instance';

/** The smallest fruit that the finder can see at all still covers a whole cell. */
const CELLS_ACROSS = 192;
/** A known fruit accounts for its own blurred edge too. */
const CLAIMED_REACH = 1.12;
const OTHER_COLOUR_LEVELS = 16;
/** Shadows change brightness too, so only something much darker than the bench counts: a near-black fruit. */
const DARK_SHARE = 0.35;

/** Whether anything besides the known fruit differs from the bench. If not, there is nothing left to look for. */
export function hasLeftovers(overview: Picture, picture: Size, known: readonly Instance[]): boolean {
  const { width, height, data } = resize(overview, sizeWithin(overview, CELLS_ACROSS));
  const claimed = new Uint8Array(width * height);
  for (const { outline } of known) {
    const points = scale(everyNth(outline, 4), width / picture.width, height / picture.height);
    const centre = polygonCentroid(points);
    fillOutline(
      claimed,
      width,
      points.map((point) => between(centre, point, CLAIMED_REACH)),
      1,
    );
  }
  const bench = times(claimed.length, (cell) => cell * 4).filter((at) => !claimed[at / 4]);
  const some = bench.filter((_, i) => i % 17 === 0);
  const [red, green, blue] = [0, 1, 2].map((channel) => median(some.map((at) => data[at + channel])));
  return bench.some(
    (at) =>
      Math.abs(data[at] - data[at + 1] - (red - green)) > OTHER_COLOUR_LEVELS ||
      Math.abs(data[at + 2] - data[at + 1] - (blue - green)) > OTHER_COLOUR_LEVELS ||
      data[at + 1] < DARK_SHARE * green,
  );
}
