import {
  type Box,
  boxCentre,
  boxContains,
  boxOverlap,
  clipBox,
  growBox,
  longerSide,
  scaleBox,
} from '@/core/geometry/box';
import { bounds } from '@/core/geometry/outline';
import { resize, sizeWithin } from '@/core/picture/crop';
import { longerSideOf, type Picture } from '@/core/picture/picture';
import type { Detection, Instance } from '@/core/segmentation/instance';
import { leftoverBox } from '@/core/segmentation/leftover';
import { refineEdge } from '@/core/segmentation/refine-edge';
import { withoutCoveredOutlines, withoutRepeatedBoxes } from '@/core/segmentation/suppress';
import { findAtSide, findInWindow } from './find';
import type { Model, Networks } from './networks';
import { runOneStage } from './one-stage';
import { outlineFruit } from './outline';

/** The finder needs a fruit to span about 30 to 400 px of its input, so a picture is searched at several sizes. */
const CLOSE_UP_SIDE = 160;
export const COARSE_SIDE = 448;
/** In the order tried. A fruit that one size misses, another usually finds. */
const FINE_SIDES = [1152, 1600, 832, 2304];
/** The finder is surer of a fruit when it sees this much round it. */
const CONTEXT_PX = 160;
const OVERVIEW_TAPS = 4;
const LARGEST_PATCH_SHARE = 0.15;
/** The coarse search grows unsure of fruit larger than this, cut ones above all. */
const SMALLEST_CLOSE_UP_PX = 170;
/** A finer search keeps only small boxes: it sees parts of a large fruit, and would report those too. */
const LARGEST_FINE_BOX_PX = 90;
const NEARLY_TOO_SMALL_PX = 36;
const FEWEST_IN_HEAP = 8;
/** The outliner sees a fruit up to this size at full resolution, and then places its edge better than a search does. */
const LARGEST_UNREFINED_PX = 128;

function spanAt(side: number, picture: Picture, { box }: Detection): number {
  return (longerSide(box) * side) / longerSideOf(picture);
}

/** From afar, a full tray can pass for one large fruit. */
function isHeap({ box }: Detection, all: Detection[]): boolean {
  const within = all.filter(
    (other) => longerSide(other.box) < longerSide(box) / 4 && boxContains(box, boxCentre(other.box)),
  );
  return within.length >= FEWEST_IN_HEAP;
}

async function findLarge(networks: Networks, overview: Picture, picture: Picture): Promise<Detection[]> {
  const findAt = async (side: number) =>
    (await findAtSide(networks, overview, side)).map((fruit) => ({
      ...fruit,
      box: scaleBox(fruit.box, longerSideOf(picture) / COARSE_SIDE),
    }));
  const closeUps = await findAt(CLOSE_UP_SIDE);
  const found = [
    ...closeUps.filter((fruit) => spanAt(COARSE_SIDE, picture, fruit) > SMALLEST_CLOSE_UP_PX),
    ...(await findAt(COARSE_SIDE)),
  ];
  return withoutRepeatedBoxes(
    found.filter((fruit) => !isHeap(fruit, found)),
    networks.manifest.thresholds.boxOverlap,
  );
}

async function findSmall(networks: Networks, picture: Picture, leftovers: Box, side: number): Promise<Detection[]> {
  const zoom = side / longerSideOf(picture);
  const window = clipBox(growBox(leftovers, CONTEXT_PX / zoom), picture);
  const found = await findInWindow(networks, picture, window, zoom);
  return found.filter((fruit) => spanAt(side, picture, fruit) < LARGEST_FINE_BOX_PX);
}

/** Outlines the detections that are not known yet, and adds them. */
async function withFresh(
  networks: Networks,
  picture: Picture,
  known: Instance[],
  found: Detection[],
): Promise<Instance[]> {
  const { boxOverlap: mostOverlap, outlineOverlap } = networks.manifest.thresholds;
  const fresh = withoutRepeatedBoxes(found, mostOverlap).filter(({ box }) =>
    known.every((fruit) => boxOverlap(fruit.box, box) <= mostOverlap),
  );
  if (!fresh.length) return known;
  return withoutCoveredOutlines([...known, ...(await outlineFruit(networks, picture, fresh))], outlineOverlap);
}

/** The networks' outlines of every fruit. Each finer search covers only what the fruit found so far leave over. */
export async function traceFruit(networks: Networks, picture: Picture): Promise<Instance[]> {
  const overview = resize(picture, sizeWithin(picture, COARSE_SIDE), OVERVIEW_TAPS);
  const coarse = await findLarge(networks, overview, picture);
  const isSmallAt = (side: number) => (fruit: Detection) => spanAt(side, picture, fruit) < NEARLY_TOO_SMALL_PX;
  let known = await outlineFruit(
    networks,
    picture,
    coarse.filter((fruit) => !isSmallAt(COARSE_SIDE)(fruit)),
  );
  let doubtful = coarse.filter(isSmallAt(COARSE_SIDE));
  const sides = new Set(
    FINE_SIDES.map((side) => Math.min(side, longerSideOf(picture))).filter((side) => side > COARSE_SIDE),
  );
  for (const [attempt, side] of [...sides].entries()) {
    const leftovers = leftoverBox(overview, picture, known);
    if (!leftovers) break;
    // A small patch is worth a second look. Beyond that, the search goes on only if small fruit are likely.
    const isPatch = leftovers[2] * leftovers[3] < LARGEST_PATCH_SHARE * picture.width * picture.height;
    if (attempt > (isPatch ? 1 : 0) && known.length && !known.some(isSmallAt(side / 2))) break;
    known = await withFresh(networks, picture, known, [
      ...doubtful,
      ...(await findSmall(networks, picture, leftovers, side)),
    ]);
    doubtful = [];
  }
  return withFresh(networks, picture, known, doubtful);
}

export function withTrueEdge(picture: Picture, instance: Instance): Instance {
  if (longerSide(instance.box) <= LARGEST_UNREFINED_PX) return instance;
  const outline = refineEdge(picture, instance.outline);
  return { ...instance, outline, box: bounds(outline) };
}

/** Finds and outlines every fruit. On a bench, each outline is then moved onto the picture's own edge. */
export async function segment(model: Model, picture: Picture): Promise<Instance[]> {
  if ('network' in model) return runOneStage(model, picture);
  // Among leaves the strongest edge nearby is often not the fruit's.
  if (model.manifest.side) return outlineFruit(model, picture, await findAtSide(model, picture, model.manifest.side));
  return (await traceFruit(model, picture)).map((instance) => withTrueEdge(picture, instance));
}
