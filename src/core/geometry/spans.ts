import { clamp } from '../numbers';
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
  crossings.sort((a, b) => a - b);
  const spans: Span[] = [];
  for (let i = 0; i < crossings.length; i += 2) spans.push([crossings[i], crossings[i + 1]]);
  return spans;
}

/** From the first to the last point of the outline on the line at `y`, across any notch. */
export function extentAt(outline: Outline, y: number): Span | undefined {
  const spans = spansAt(outline, y);
  return spans.length ? [spans[0][0], spans[spans.length - 1][1]] : undefined;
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
