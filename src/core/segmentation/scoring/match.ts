import { type Box, boxOverlap } from '../../geometry/box';
import type { Outline, Point } from '../../geometry/outline';
import { type Mask, sharedPixels } from '../mask';

/** One labelled thing. */
export interface Truth {
  label: number;
  box: Box;
  /** Absent where only a box was drawn. */
  mask?: Mask;
  /** A heap labelled as one. What is found in it is neither right nor wrong. */
  isCrowd?: boolean;
  isOccluded?: boolean;
  stemToTip?: [Point, Point];
}

export interface Guess {
  label: number;
  score: number;
  mask: Mask;
  outline?: Outline;
  /** How likely each class is, where the model says. */
  classShares?: number[];
}

export type Overlap = (guess: Guess, truth: Truth) => number;

/** As in COCO: intersection over union, or over the guess alone when the truth is a crowd. */
export const overlapOfBoxes: Overlap = ({ mask: { box } }, truth) => {
  const overlap = boxOverlap(box, truth.box);
  if (!truth.isCrowd) return overlap;
  const [own, other] = [box[2] * box[3], truth.box[2] * truth.box[3]];
  return (overlap * (own + other)) / (1 + overlap) / own;
};

export const overlapOfMasks: Overlap = (guess, truth) => {
  if (!truth.mask) return overlapOfBoxes(guess, truth);
  const shared = sharedPixels(guess.mask, truth.mask);
  return shared && shared / (truth.isCrowd ? guess.mask.area : guess.mask.area + truth.mask.area - shared);
};

/** For each guess, surest first, the index of the free truth that it overlaps most, or else of a crowd, or else -1. */
export function matchGuesses(overlaps: number[][], truths: readonly Truth[], least: number): number[] {
  const taken = new Set<number>();
  return overlaps.map((row) => {
    let best = -1;
    row.forEach((overlap, i) => {
      if (!truths[i].isCrowd && !taken.has(i) && overlap >= (row[best] ?? least)) best = i;
    });
    taken.add(best);
    return best >= 0 ? best : row.findIndex((overlap, i) => truths[i].isCrowd && overlap >= least);
  });
}
