import { least } from 'd3-array';
import { distance, type Point } from '../geometry/outline';
import type { Blob } from './blobs';

/** A blob with its column and row. */
export interface Knot {
  grid: Point;
  at: Point;
}

interface Frontier extends Knot {
  area: number;
  /** The picture's steps to the next column and the next row, which change slowly across a tilted lattice. */
  steps: [Point, Point];
}

const MOST_SEEDS = 100;
const MOST_MISS = 0.25;

const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
const isAlike = (blob: Blob, area: number) => blob.area < 1.8 * area && area < 1.8 * blob.area;

/** Towards the seed's nearest neighbour, and the nearest one clockwise from that, so that nothing is mirrored. */
function firstSteps(seed: Blob, blobs: readonly Blob[]): [Point, Point] | undefined {
  const offsets = blobs
    .filter((blob) => blob !== seed && isAlike(blob, seed.area))
    .map(({ centre }) => minus(centre, seed.centre));
  const across = least(offsets, (offset) => Math.hypot(...offset));
  if (!across) return undefined;
  const isClockwise = ([x, y]: Point) =>
    across[0] * y - across[1] * x > 0.85 * Math.hypot(...across) * Math.hypot(x, y);
  const down = least(offsets.filter(isClockwise), (offset) => Math.hypot(...offset));
  return down && Math.hypot(...down) < 1.45 * Math.hypot(...across) ? [across, down] : undefined;
}

function growFrom(seed: Blob, blobs: readonly Blob[]): Knot[] {
  const steps = firstSteps(seed, blobs);
  if (!steps) return [];
  const knots: Frontier[] = [{ grid: [0, 0], at: seed.centre, area: seed.area, steps }];
  const [usedBlobs, usedPlaces] = [new Set([seed]), new Set(['0,0'])];
  for (const knot of knots) {
    for (const [axis, sign] of [
      [0, 1],
      [0, -1],
      [1, 1],
      [1, -1],
    ]) {
      const grid = knot.grid.with(axis, knot.grid[axis] + sign) as Point;
      if (usedPlaces.has(`${grid}`)) continue;
      const step = knot.steps[axis];
      const expected: Point = [knot.at[0] + sign * step[0], knot.at[1] + sign * step[1]];
      const reach = MOST_MISS * Math.hypot(...step);
      const next = blobs.find((blob) => distance(blob.centre, expected) < reach && isAlike(blob, knot.area));
      if (!next || usedBlobs.has(next)) continue;
      usedBlobs.add(next);
      usedPlaces.add(`${grid}`);
      const taken = sign > 0 ? minus(next.centre, knot.at) : minus(knot.at, next.centre);
      knots.push({ grid, at: next.centre, area: next.area, steps: knot.steps.with(axis, taken) as [Point, Point] });
    }
  }
  return knots.map(({ grid, at }) => ({ grid, at }));
}

/** The square lattices that the blobs form, largest first. */
export function findLattices(blobs: readonly Blob[], fewestKnots: number): Knot[][] {
  const lattices: Knot[][] = [];
  const stride = Math.max(1, Math.floor(blobs.length / MOST_SEEDS));
  for (const seed of blobs.filter((_, i) => i % stride === 0)) {
    if (lattices.some((lattice) => lattice.some(({ at }) => at === seed.centre))) continue;
    const lattice = growFrom(seed, blobs);
    if (lattice.length >= fewestKnots) lattices.push(lattice);
  }
  return lattices.sort((a, b) => b.length - a.length);
}
