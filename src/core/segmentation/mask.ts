import { type Box, clipBox } from '../geometry/box';
import { bounds, type Outline, translate } from '../geometry/outline';
import { fillOutline } from '../geometry/spans';
import { sum } from '../numbers';
import type { Size } from '../picture/picture';

/** The pixels of one thing. Only the box round it is stored, since a tray holds hundreds. */
export interface Mask {
  box: Box;
  /** 0 or 1 for each pixel of the box, row by row. */
  cells: Uint8Array;
  area: number;
}

export function maskOfOutlines(outlines: readonly Outline[], picture: Size): Mask {
  const [x, y, across, down] = clipBox(bounds(outlines.flat()), picture);
  const [left, top] = [Math.round(x), Math.round(y)];
  const [width, height] = [Math.max(0, Math.round(x + across) - left), Math.max(0, Math.round(y + down) - top)];
  const cells = new Uint8Array(width * height);
  for (const outline of cells.length ? outlines : []) fillOutline(cells, width, translate(outline, -left, -top), 1);
  return { box: [left, top, width, height], cells, area: sum(cells) };
}

/** From COCO's run lengths, which go down each column in turn and start with the background. */
export function maskOfRuns(runs: readonly number[], { height }: Size): Mask {
  const strokes: [x: number, from: number, to: number][] = [];
  for (let i = 1, at = runs[0]; i < runs.length; at += runs[i + 1], i += 2) {
    for (const end = at + runs[i]; at < end; ) {
      const length = Math.min(end - at, height - (at % height));
      strokes.push([Math.floor(at / height), at % height, (at % height) + length]);
      at += length;
    }
  }
  const corners = strokes.flatMap(
    ([x, from, to]): Outline => [
      [x, from],
      [x + 1, to],
    ],
  );
  const box: Box = corners.length ? bounds(corners) : [0, 0, 0, 0];
  const cells = new Uint8Array(box[2] * box[3]);
  for (const [x, from, to] of strokes) for (let y = from; y < to; y++) cells[(y - box[1]) * box[2] + x - box[0]] = 1;
  return { box, cells, area: sum(cells) };
}

/** COCO packs a run into characters of five bits each, and from the fourth on as its difference from two before. */
export function unpackRuns(packed: string): number[] {
  const runs: number[] = [];
  let [value, scale] = [0, 1];
  for (const character of packed) {
    const bits = character.charCodeAt(0) - 48;
    value += (bits & 31) * scale;
    scale *= 32;
    if (bits & 32) continue;
    runs.push(value - (bits & 16 ? scale : 0) + (runs.length > 2 ? runs[runs.length - 2] : 0));
    [value, scale] = [0, 1];
  }
  return runs;
}

/** Its pixels, as indices into a picture of this width. */
export function cellsOf({ box: [left, top, width], cells }: Mask, pictureWidth: number): number[] {
  const indices: number[] = [];
  for (let i = 0; i < cells.length; i++) {
    if (cells[i]) indices.push((top + Math.floor(i / width)) * pictureWidth + left + (i % width));
  }
  return indices;
}

export function sharedPixels(a: Mask, b: Mask): number {
  const [left, right] = [Math.max(a.box[0], b.box[0]), Math.min(a.box[0] + a.box[2], b.box[0] + b.box[2])];
  const [top, bottom] = [Math.max(a.box[1], b.box[1]), Math.min(a.box[1] + a.box[3], b.box[1] + b.box[3])];
  let shared = 0;
  for (let y = top; y < bottom && left < right; y++) {
    const [rowA, rowB] = [(y - a.box[1]) * a.box[2] - a.box[0], (y - b.box[1]) * b.box[2] - b.box[0]];
    for (let x = left; x < right; x++) shared += a.cells[rowA + x] & b.cells[rowB + x];
  }
  return shared;
}
