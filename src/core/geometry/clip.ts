import { between, cyclic, type Outline } from './outline';

/** The part of an outline at or below the line at `y`, closed by a straight cut. */
export function partBelow(outline: Outline, y: number): Outline {
  return outline.flatMap((from, i) => {
    const to = cyclic(outline, i + 1);
    const kept = from[1] >= y ? [from] : [];
    return from[1] >= y === to[1] >= y ? kept : [...kept, between(from, to, (y - from[1]) / (to[1] - from[1]))];
  });
}
