import { polygonContains } from 'd3-polygon';
import type { Point } from '@/core/geometry/outline';
import type { GradedFruit } from '@/core/grading/fruit';
import type { Convention } from '@/core/pose/pose';
import { readForest } from '@/main/engine/shape/forest-file';
import { Grader } from '@/main/engine/vision/grader';
import { openNetworks } from '@/main/engine/vision/networks';
import { golden } from './photos';

export interface PoseLabel {
  file: string;
  at: Point;
  pose: 'side-on' | 'end-on' | 'unclear';
  blossomClock?: number;
  /** Labelled after the limits of the pose finder were fixed. */
  heldOut?: boolean;
}

export const POSE_LABELS: PoseLabel[] = golden('pose-labels').fruit;

export async function openGrader(): Promise<Grader> {
  return new Grader(await openNetworks('bench', 'cpu'), await readForest());
}

/** An end-on fruit has no direction, and is given the usual one. */
export function blossomAngleOf({ blossomClock = 6 }: PoseLabel): number {
  return ((blossomClock - 3) * Math.PI) / 6;
}

export function nearestConvention(angle: number): Convention {
  return (['right', 'down', 'left', 'up'] as const)[(Math.round((2 * angle) / Math.PI) + 8) % 4];
}

export function fruitAt(fruits: GradedFruit[], point: Point): GradedFruit | undefined {
  return fruits.find(({ outline }) => polygonContains(outline, point));
}
