import { boxOverlap } from '../geometry/box';
import { area, everyNth } from '../geometry/outline';
import { sharedArea } from '../geometry/spans';
import { sum } from '../numbers';
import type { Detection, Instance } from './instance';

function keepSurest<T extends Detection>(all: T[], isRepeat: (next: T, neighbours: T[]) => boolean): T[] {
  const kept: T[] = [];
  for (const next of all.toSorted((a, b) => b.score - a.score)) {
    const neighbours = kept.filter((other) => boxOverlap(other.box, next.box) > 0);
    if (!isRepeat(next, neighbours)) kept.push(next);
  }
  return kept;
}

export function withoutRepeatedBoxes(detections: Detection[], mostOverlap: number): Detection[] {
  return keepSurest(detections, (next, others) =>
    others.some((other) => boxOverlap(other.box, next.box) > mostOverlap),
  );
}

/** Drops what lies mostly on surer fruit. */
export function withoutCoveredOutlines(instances: Instance[], mostCovered: number): Instance[] {
  return keepSurest(instances, (next, others) => {
    const covered = sum(others.map((other) => sharedArea(everyNth(other.outline, 4), everyNth(next.outline, 4), 12)));
    return covered >= mostCovered * area(next.outline);
  });
}
