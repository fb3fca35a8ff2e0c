import { greatest } from 'd3-array';
import { polygonContains } from 'd3-polygon';
import { LycoError } from '@/contract/errors';
import { boxAround, longerSide } from '@/core/geometry/box';
import type { Point } from '@/core/geometry/outline';
import { median } from '@/core/numbers';
import type { Picture } from '@/core/picture/picture';
import type { Instance } from '@/core/segmentation/instance';
import type { Networks } from './networks';
import { outlineFruit } from './outline';
import { withTrueEdge } from './segment';

/** The operator has said that there is a fruit, so the outliner may veto only what it is sure is none. */
const LEAST_SCORE = 0.25;
const SHARES_OF_FRAME = [0.06, 0.1, 0.17, 0.28, 0.45];

/** Outlines the fruit at a point where the finder saw none. Its size is not known, so several are tried. */
export async function outlineAtPoint(
  networks: Networks,
  picture: Picture,
  point: Point,
  others: Instance[],
): Promise<Instance> {
  const typical = others.length ? [median(others.map(({ box }) => longerSide(box)))] : [];
  const candidates: Instance[] = [];
  for (const side of [...typical, ...SHARES_OF_FRAME.map((share) => share * picture.height)]) {
    const [rough] = await outlineFruit(networks, picture, [{ box: boxAround(point, side), score: 1 }], LEAST_SCORE);
    // A guessed box gives a rough outline, whose own box gives a true one.
    if (rough) candidates.push(...(await outlineFruit(networks, picture, [{ box: rough.box, score: 1 }], LEAST_SCORE)));
  }
  const best = greatest(
    candidates.filter(({ outline }) => polygonContains(outline, point)),
    ({ score }) => score,
  );
  if (!best) throw new LycoError('no-fruit', 'No fruit could be outlined there. Point at the middle of the fruit.');
  return withTrueEdge(picture, best);
}
