import { type Box, longerSide } from '@/core/geometry/box';
import { resize, sizeWithin } from '@/core/picture/crop';
import { blankPicture, type Picture } from '@/core/picture/picture';
import type { Detection } from '@/core/segmentation/instance';
import { withoutRepeatedBoxes } from '@/core/segmentation/suppress';
import type { Networks } from './networks';

/** The finder needs a fruit to span about 30 to 400 px of its input, so a picture is searched at several sizes. */
const CLOSE_UP_SIDE = 160;
export const COARSE_SIDE = 448;
const FINE_SIDE = 1152;
const FINEST_SIDE = 2304;
/** A finer search keeps only small boxes: it sees parts of a large fruit, and would report those too. */
const LARGEST_FINE_BOX_PX = 90;
const NEARLY_TOO_SMALL_PX = 36;
/** The coarse search grows unsure of fruit larger than this, cut ones above all. */
const SMALLEST_CLOSE_UP_PX = 170;

/** One pass of the finder, with the picture's longer side brought to `side`. */
export async function findAtSide(networks: Networks, picture: Picture, side: number): Promise<Detection[]> {
  const { finder, thresholds } = networks.manifest;
  const size = sizeWithin(picture, side);
  const padded = (length: number) => Math.ceil(length / finder.sideMultiple) * finder.sideMultiple;
  const frame = resize(picture, size, blankPicture(padded(size.width), padded(size.height)));
  const [cells] = await networks.finder(frame.data, [1, frame.height, frame.width, 4]);
  const [columns, count] = [frame.width / finder.stride, cells.length / 5];
  const [zoomX, zoomY] = [picture.width / size.width, picture.height / size.height];
  // The final score is a geometric mean, so a weaker centre cannot reach the threshold.
  const weakest = thresholds.score ** 2;
  const found: Detection[] = [];
  for (let cell = 0; cell < count; cell++) {
    if (cells[cell] <= weakest) continue;
    const [left, top, right, bottom] = [1, 2, 3, 4].map((plane) => cells[plane * count + cell]);
    const x = ((cell % columns) + 0.5) * finder.stride;
    const y = (Math.floor(cell / columns) + 0.5) * finder.stride;
    const box: Box = [(x - left) * zoomX, (y - top) * zoomY, (left + right) * zoomX, (top + bottom) * zoomY];
    found.push({ box, score: cells[cell] });
  }
  return withoutRepeatedBoxes(found, thresholds.boxOverlap);
}

/** Every fruit of every size that the picture can show. */
export async function findFruit(networks: Networks, picture: Picture): Promise<Detection[]> {
  const pictureSide = Math.max(picture.width, picture.height);
  const spanAt = (side: number, { box }: Detection) => (longerSide(box) * side) / pictureSide;
  const findSmall = async (side: number) =>
    (await findAtSide(networks, picture, side)).filter((fruit) => spanAt(side, fruit) < LARGEST_FINE_BOX_PX);

  const closeUps = await findAtSide(networks, picture, CLOSE_UP_SIDE);
  const found = closeUps.filter((fruit) => spanAt(COARSE_SIDE, fruit) > SMALLEST_CLOSE_UP_PX);
  found.push(...(await findAtSide(networks, picture, COARSE_SIDE)));
  if (pictureSide > COARSE_SIDE) found.push(...(await findSmall(Math.min(FINE_SIDE, pictureSide))));
  const mayHideSmaller = !found.length || found.some((fruit) => spanAt(FINE_SIDE, fruit) < NEARLY_TOO_SMALL_PX);
  if (mayHideSmaller && pictureSide > 1.25 * FINE_SIDE) {
    found.push(...(await findSmall(Math.min(FINEST_SIDE, pictureSide))));
  }
  return withoutRepeatedBoxes(found, networks.manifest.thresholds.boxOverlap);
}
