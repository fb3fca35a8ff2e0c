import { type Box, boxOverlap, clipBox, growBox, longerSide, scaleBox } from '@/core/geometry/box';
import { bounds } from '@/core/geometry/outline';
import { resize, sizeWithin } from '@/core/picture/crop';
import type { Picture } from '@/core/picture/picture';
import type { Detection, Instance } from '@/core/segmentation/instance';
import { leftoverBox } from '@/core/segmentation/leftover';
import { refineEdge } from '@/core/segmentation/refine-edge';
import { withoutCoveredOutlines, withoutRepeatedBoxes } from '@/core/segmentation/suppress';
import { findAtSide, findInWindow } from './find';
import type { Networks } from './networks';
import { outlineFruit } from './outline';

/** The finder needs a fruit to span about 30 to 400 px of its input, so a picture is searched at several sizes. */
const CLOSE_UP_SIDE = 160;
export const COARSE_SIDE = 448;
const FINE_SIDE = 1152;
const FINEST_SIDE = 2304;
/** The coarse search grows unsure of fruit larger than this, cut ones above all. */
const SMALLEST_CLOSE_UP_PX = 170;
/** A finer search keeps only small boxes: it sees parts of a large fruit, and would report those too. */
const LARGEST_FINE_BOX_PX = 90;
const NEARLY_TOO_SMALL_PX = 36;

function longerSideOf({ width, height }: Picture): number {
  return Math.max(width, height);
}

function spanAt(side: number, picture: Picture, { box }: Detection): number {
  return (longerSide(box) * side) / longerSideOf(picture);
}

async function findLarge(networks: Networks, overview: Picture, picture: Picture): Promise<Detection[]> {
  const findAt = async (side: number) =>
    (await findAtSide(networks, overview, side)).map(({ box, score }) => ({
      box: scaleBox(box, longerSideOf(picture) / COARSE_SIDE),
      score,
    }));
  const closeUps = await findAt(CLOSE_UP_SIDE);
  const found = [
    ...closeUps.filter((fruit) => spanAt(COARSE_SIDE, picture, fruit) > SMALLEST_CLOSE_UP_PX),
    ...(await findAt(COARSE_SIDE)),
  ];
  return withoutRepeatedBoxes(found, networks.manifest.thresholds.boxOverlap);
}

async function findSmall(networks: Networks, picture: Picture, leftovers: Box, sawAny: boolean): Promise<Detection[]> {
  const pictureSide = longerSideOf(picture);
  const window = clipBox(growBox(leftovers, (LARGEST_FINE_BOX_PX * pictureSide) / FINE_SIDE), picture);
  const findAt = async (side: number) =>
    (await findInWindow(networks, picture, window, side / pictureSide)).filter(
      (fruit) => spanAt(side, picture, fruit) < LARGEST_FINE_BOX_PX,
    );
  const found = await findAt(Math.min(FINE_SIDE, pictureSide));
  const mayHideSmaller = found.length
    ? found.some((fruit) => spanAt(FINE_SIDE, picture, fruit) < NEARLY_TOO_SMALL_PX)
    : !sawAny;
  const isWorthFinest = mayHideSmaller && pictureSide > 1.25 * FINE_SIDE;
  return isWorthFinest ? [...found, ...(await findAt(Math.min(FINEST_SIDE, pictureSide)))] : found;
}

/** The networks' outlines of every fruit. The costly fine search covers only what the large fruit leave over. */
export async function traceFruit(networks: Networks, picture: Picture): Promise<Instance[]> {
  const { boxOverlap: mostOverlap, outlineOverlap } = networks.manifest.thresholds;
  const overview = resize(picture, sizeWithin(picture, COARSE_SIDE));
  const coarse = await findLarge(networks, overview, picture);
  const isLarge = (fruit: Detection) => spanAt(COARSE_SIDE, picture, fruit) >= NEARLY_TOO_SMALL_PX;
  const large = await outlineFruit(networks, picture, coarse.filter(isLarge));
  const small = coarse.filter((fruit) => !isLarge(fruit));
  const leftovers = leftoverBox(overview, picture, large);
  if (leftovers && longerSideOf(picture) > COARSE_SIDE) {
    small.push(...(await findSmall(networks, picture, leftovers, coarse.length > 0)));
  }
  const fresh = withoutRepeatedBoxes(small, mostOverlap).filter(({ box }) =>
    large.every((fruit) => boxOverlap(fruit.box, box) <= mostOverlap),
  );
  if (!fresh.length) return large;
  return withoutCoveredOutlines([...large, ...(await outlineFruit(networks, picture, fresh))], outlineOverlap);
}

/** Finds and outlines every fruit, and moves each outline onto the picture's own edge. */
export async function segment(networks: Networks, picture: Picture): Promise<Instance[]> {
  return (await traceFruit(networks, picture)).map((instance) => {
    const outline = refineEdge(picture, instance.outline);
    return { ...instance, outline, box: bounds(outline) };
  });
}
