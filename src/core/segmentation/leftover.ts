import { polygonCentroid } from 'd3-polygon';
import { type Box, scaleBox } from '../geometry/box';
import { between, bounds, everyNth, type Point, scale } from '../geometry/outline';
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

/** The box round everything, besides the known fruit, that differs from the bench. Other fruit can only be there. */
export function leftoverBox(overview: Picture, picture: Size, known: readonly Instance[]): Box | undefined {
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
  const some = times(Math.floor(claimed.length / 17), (i) => i * 17).filter((cell) => !claimed[cell]);
  const [red, green, blue] = [0, 1, 2].map((channel) => median(some.map((cell) => data[cell * 4 + channel])));
  const leftovers: Point[] = [];
  for (let cell = 0, at = 0; cell < claimed.length; cell++, at += 4) {
    const differs =
      Math.abs(data[at] - data[at + 1] - (red - green)) > OTHER_COLOUR_LEVELS ||
      Math.abs(data[at + 2] - data[at + 1] - (blue - green)) > OTHER_COLOUR_LEVELS ||
      data[at + 1] < DARK_SHARE * green;
    if (differs && !claimed[cell]) leftovers.push([(cell % width) + 0.5, Math.floor(cell / width) + 0.5]);
  }
  return leftovers.length ? scaleBox(bounds(leftovers), picture.width / width) : undefined;
}
