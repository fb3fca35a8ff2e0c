import { clamp, times } from '../numbers';
import { bounds, type Outline } from './outline';

export type Span = [from: number, to: number];

/** The stretches of the horizontal line at `y` that lie inside the outline, left to right. */
export function spansAt(outline: Outline, y: number): Span[] {
  const crossings: number[] = [];
  let previous = outline[outline.length - 1];
  for (const point of outline) {
    if (point[1] > y !== previous[1] > y) {
      crossings.push(point[0] + ((y - point[1]) / (previous[1] - point[1])) * (previous[0] - point[0]));
    }
    previous = point;
  }
  // Nearly every line crosses twice, and a sort would cost more than all the rest.
  if (crossings.length === 2) return [[Math.min(crossings[0], crossings[1]), Math.max(crossings[0], crossings[1])]];
  crossings.sort((a, b) => a - b);
  const spans: Span[] = [];
  for (let i = 0; i < crossings.length; i += 2) spans.push([crossings[i], crossings[i + 1]]);
  return spans;
}

/** From the first to the last point of the outline on each of `count` lines, `step` apart, across any notch. */
export function extentsAt(outline: Outline, firstY: number, step: number, count: number): Span[] {
  const [lefts, rights] = [new Float64Array(count).fill(Infinity), new Float64Array(count).fill(-Infinity)];
  let previous = outline[outline.length - 1];
  for (const point of outline) {
    const bottom = Math.max(point[1], previous[1]);
    let row = Math.max(0, Math.ceil((Math.min(point[1], previous[1]) - firstY) / step));
    for (; row < count && firstY + row * step < bottom; row++) {
      const x = point[0] + ((firstY + row * step - point[1]) / (previous[1] - point[1])) * (previous[0] - point[0]);
      lefts[row] = Math.min(lefts[row], x);
      rights[row] = Math.max(rights[row], x);
    }
    previous = point;
  }
  return times(count, (row) => (lefts[row] <= rights[row] ? [lefts[row], rights[row]] : [0, 0]));
}

/** The extents at the middles of `count` equal slices, from the outline's top to its bottom. */
export function slicesOf(outline: Outline, count: number): Span[] {
  const [, top, , height] = bounds(outline);
  return extentsAt(outline, top + height / count / 2, height / count, count);
}

export function sharedLength(first: readonly Span[], second: readonly Span[]): number {
  let length = 0;
  for (const a of first) for (const b of second) length += Math.max(0, Math.min(a[1], b[1]) - Math.max(a[0], b[0]));
  return length;
}

/** Sets the cells of a grid, `width` wide, whose centres lie inside the outline. */
export function fillOutline(grid: Uint8Array, width: number, outline: Outline, value: number): void {
  const [, top, , height] = bounds(outline);
  for (let row = Math.max(0, Math.floor(top)); row < Math.min(grid.length / width, top + height); row++) {
    for (const span of spansAt(outline, row + 0.5)) {
      grid.fill(
        value,
        row * width + clamp(Math.round(span[0]), 0, width),
        row * width + clamp(Math.round(span[1]), 0, width),
      );
    }
  }
}

/** The area inside both outlines, summed over `rows` lines. */
export function sharedArea(a: Outline, b: Outline, rows: number): number {
  const [boxA, boxB] = [bounds(a), bounds(b)];
  const top = Math.max(boxA[1], boxB[1]);
  const step = (Math.min(boxA[1] + boxA[3], boxB[1] + boxB[3]) - top) / rows;
  let shared = 0;
  for (let row = 0; row < rows && step > 0; row++) {
    const y = top + (row + 0.5) * step;
    shared += sharedLength(spansAt(a, y), spansAt(b, y)) * step;
  }
  return shared;
}
