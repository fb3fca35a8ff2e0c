import { type Outline, rotate, scale } from '../geometry/outline';
import { DEGREE } from '../numbers';
import { between, type Random } from '../random';

/** The paper names flipping, rotation, scaling and random cropping, but no ranges. These are Lyco's. */
const MOST_TURN = 10 * DEGREE;
const MOST_ZOOM = 0.2;
const MOST_CROP_SHIFT = 0.05;

export interface Augmented {
  outline: Outline;
  /** The share of the fruit's length that is cropped as its distal part. */
  distalShare: number;
}

export function augment(outline: Outline, random: Random): Augmented {
  const mirrored = random() < 0.5 ? scale(outline, -1, 1).reverse() : outline;
  const turned = rotate(mirrored, between(random, -MOST_TURN, MOST_TURN));
  return {
    outline: scale(turned, 1 + between(random, -MOST_ZOOM, MOST_ZOOM)),
    distalShare: 1 / 3 + between(random, -MOST_CROP_SHIFT, MOST_CROP_SHIFT),
  };
}
