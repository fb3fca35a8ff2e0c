import { type Box, boxAround, boxCentre } from '@/core/geometry/box';
import { bounds } from '@/core/geometry/outline';
import { indexOfMax } from '@/core/numbers';
import { crop } from '@/core/picture/crop';
import type { Picture } from '@/core/picture/picture';
import type { Detection, Instance } from '@/core/segmentation/instance';
import { withoutCoveredOutlines } from '@/core/segmentation/suppress';
import { traceLogits } from '@/core/segmentation/trace';
import type { Networks } from './networks';

/** Bounds the memory of one run. Every fruit is outlined, however many batches it takes. */
const BATCH = 8;
/** The outliner expects a fruit to fill its box. One that overruns it by this share is cropped afresh. */
const MOST_OVERRUN = 0.07;
const MOST_RECROPS = 2;

/** Gives each detection's instance, or undefined where the outliner sees no tomato. */
async function outlineBatch(
  networks: Networks,
  picture: Picture,
  batch: Detection[],
  leastScore: number,
): Promise<(Instance | undefined)[]> {
  const { cropPx, margin, paddingPx } = networks.manifest.outliner;
  const widen = (length: number) => length * margin + 2 * paddingPx;
  const windows = batch.map(({ box }): Box => boxAround(boxCentre(box), widen(box[2]), widen(box[3])));
  const [size, cells] = [{ width: cropPx, height: cropPx }, cropPx * cropPx];
  const crops = new Uint8Array(batch.length * cells * 4);
  windows.forEach((window, i) => {
    crop(picture, window, size, { ...size, data: crops.subarray(i * cells * 4, (i + 1) * cells * 4) });
  });
  const [logits, isTomato, classes, ownIou] = await networks.outliner(crops, [batch.length, cropPx, cropPx, 4]);
  return batch.map((detection, i) => {
    const score = Math.sqrt(detection.score * isTomato[i]);
    if (score <= leastScore) return undefined;
    const outline = traceLogits(logits.subarray(i * cells, (i + 1) * cells), cropPx, windows[i]);
    if (!outline) return undefined;
    const instance = { outline, box: bounds(outline), score };
    if (!detection.classShares) return instance;
    const shares = detection.classShares.map((share, c, all) => (share + classes[i * all.length + c]) / 2);
    const className = networks.manifest.classes[indexOfMax(shares)];
    // Among leaves outlines vary in quality, so fruit are ranked by the outliner's own estimate of that as well.
    return { ...instance, score: score * ownIou[i], className, classShares: shares };
  });
}

function overruns([x, y, width, height]: Box, [left, top, fruitWidth, fruitHeight]: Box): boolean {
  const across = Math.max(x - left, left + fruitWidth - x - width) / width;
  const down = Math.max(y - top, top + fruitHeight - y - height) / height;
  return Math.max(across, down) > MOST_OVERRUN;
}

/** A box that falls well short would slice off a pointed tip, so such a fruit is outlined again in its own box. */
async function outlineWhole(
  networks: Networks,
  picture: Picture,
  batch: Detection[],
  leastScore: number,
  recrops: number,
): Promise<Instance[]> {
  const instances: Instance[] = [];
  for (const [i, instance] of (await outlineBatch(networks, picture, batch, leastScore)).entries()) {
    if (!instance) continue;
    const isShort = recrops > 0 && overruns(batch[i].box, instance.box);
    const again = isShort
      ? await outlineWhole(networks, picture, [{ ...batch[i], box: instance.box }], leastScore, recrops - 1)
      : [];
    instances.push(again[0] ?? instance);
  }
  return instances;
}

/** The network's outlines of the detections that it agrees are tomatoes. */
export async function outlineFruit(
  networks: Networks,
  picture: Picture,
  found: Detection[],
  leastScore = networks.manifest.thresholds.score,
): Promise<Instance[]> {
  const instances: Instance[] = [];
  for (let start = 0; start < found.length; start += BATCH) {
    instances.push(
      ...(await outlineWhole(networks, picture, found.slice(start, start + BATCH), leastScore, MOST_RECROPS)),
    );
  }
  return withoutCoveredOutlines(instances, networks.manifest.thresholds.outlineOverlap);
}
