import { boxOverlap } from '@/core/geometry/box';
import { bounds, type Outline, scale, translate } from '@/core/geometry/outline';
import { fillOutline } from '@/core/geometry/spans';
import type { GradedFruit } from '@/core/grading/fruit';
import { indexOfMax } from '@/core/numbers';

export const LEAST_IOU = 0.99;
const MASK_PX = 512;

export interface Agreement {
  isSameCount: boolean;
  ious: number[];
  otherNotes: number;
}

function maskIou(a: Outline, b: Outline): number {
  const [left, top, width, height] = bounds([...a, ...b]);
  const [first, second] = [a, b].map((outline) => {
    const mask = new Uint8Array(MASK_PX ** 2);
    fillOutline(mask, MASK_PX, scale(translate(outline, -left, -top), MASK_PX / width, MASK_PX / height), 1);
    return mask;
  });
  const both = first.reduce((sum, inside, i) => sum + (inside & second[i]), 0);
  return both / first.reduce((sum, inside, i) => sum + (inside | second[i]), 0);
}

/** Each reference fruit against the fruit that overlaps it most. */
export function agreementOf(reference: GradedFruit[], tried: GradedFruit[]): Agreement {
  const pairs = tried.length
    ? reference.map((fruit) => [fruit, tried[indexOfMax(tried.map(({ box }) => boxOverlap(box, fruit.box)))]])
    : [];
  return {
    isSameCount: reference.length === tried.length,
    ious: pairs.map(([a, b]) => maskIou(a.outline, b.outline)),
    otherNotes: pairs.filter(([a, b]) => a.blossomEnd?.note !== b.blossomEnd?.note).length,
  };
}

export function agrees({ isSameCount, ious, otherNotes }: Agreement): boolean {
  return isSameCount && !otherNotes && ious.every((iou) => iou >= LEAST_IOU);
}
