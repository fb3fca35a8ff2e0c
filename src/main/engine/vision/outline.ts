import { type Box, boxAround, boxCentre } from '@/core/geometry/box';
import { bounds } from '@/core/geometry/outline';
import { crop } from '@/core/picture/crop';
import type { Picture } from '@/core/picture/picture';
import type { Detection, Instance } from '@/core/segmentation/instance';
import { refineEdge } from '@/core/segmentation/refine-edge';
import { withoutCoveredOutlines } from '@/core/segmentation/suppress';
import { traceLogits } from '@/core/segmentation/trace';
import { findFruit } from './find';
import type { Networks } from './networks';

/** Bounds the memory of one run. Every fruit is outlined, however many batches it takes. */
const BATCH = 8;

async function outlineBatch(networks: Networks, picture: Picture, batch: Detection[]): Promise<Instance[]> {
  const { cropPx, margin, paddingPx } = networks.manifest.outliner;
  const widen = (length: number) => length * margin + 2 * paddingPx;
  const windows = batch.map(({ box }): Box => boxAround(boxCentre(box), widen(box[2]), widen(box[3])));
  const [size, cells] = [{ width: cropPx, height: cropPx }, cropPx * cropPx];
  const crops = new Uint8Array(batch.length * cells * 4);
  windows.forEach((window, i) => {
    crop(picture, window, size, { ...size, data: crops.subarray(i * cells * 4, (i + 1) * cells * 4) });
  });
  const [logits, isTomato] = await networks.outliner(crops, [batch.length, cropPx, cropPx, 4]);
  return batch.flatMap((detection, i) => {
    const score = Math.sqrt(detection.score * isTomato[i]);
    if (score <= networks.manifest.thresholds.score) return [];
    const outline = traceLogits(logits.subarray(i * cells, (i + 1) * cells), cropPx, windows[i]);
    return outline ? [{ outline, box: bounds(outline), score }] : [];
  });
}

/** The network's outlines of the detections that it agrees are tomatoes. */
export async function outlineFruit(networks: Networks, picture: Picture, found: Detection[]): Promise<Instance[]> {
  const instances: Instance[] = [];
  for (let start = 0; start < found.length; start += BATCH) {
    instances.push(...(await outlineBatch(networks, picture, found.slice(start, start + BATCH))));
  }
  return withoutCoveredOutlines(instances, networks.manifest.thresholds.outlineOverlap);
}

/** Finds and outlines every fruit, and moves each outline onto the picture's own edge. */
export async function segment(networks: Networks, picture: Picture): Promise<Instance[]> {
  const instances = await outlineFruit(networks, picture, await findFruit(networks, picture));
  return instances.map((instance) => {
    const outline = refineEdge(picture, instance.outline);
    return { ...instance, outline, box: bounds(outline) };
  });
}
