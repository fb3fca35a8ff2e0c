import { type Box, boxCentre, growBox, scaleBox } from '../geometry/box';
import { mean, median, times } from '../numbers';
import type { Picture, Rgb } from '../picture/picture';

const OTHER_COLOUR_LEVELS = 22;
/** A shadow changes brightness too, so only a large change counts. */
const OTHER_BRIGHTNESS_LEVELS = 55;
const SMALLEST_HAND_SHARE = 0.008;
const RING_POINTS = 24;
const RING_GAP_CELLS = 2;

/** Enough of a grid's cells to tell its usual colour. */
function someCells(count: number): number[] {
  return times(Math.floor(count / 13), (i) => i * 13);
}

function differs({ data }: Picture, cell: number, other: ArrayLike<number>, from = 0): boolean {
  const green = data[cell * 4 + 1] - other[from + 1];
  return (
    Math.abs(data[cell * 4] - other[from] - green) > OTHER_COLOUR_LEVELS ||
    Math.abs(data[cell * 4 + 2] - other[from + 2] - green) > OTHER_COLOUR_LEVELS ||
    Math.abs(green) > OTHER_BRIGHTNESS_LEVELS
  );
}

function medianColour(cells: Picture, some: number[]): Rgb {
  const of = (channel: number) => median(some.map((cell) => cells.data[cell * 4 + channel]));
  return [of(0), of(1), of(2)];
}

/** The cells on an ellipse just outside a box. */
function ringRound(box: Box, { width, height }: Picture): number[] {
  const [x, y] = boxCentre(box);
  const [, , across, down] = growBox(box, RING_GAP_CELLS);
  return times(RING_POINTS, (i) => {
    const angle = (2 * Math.PI * i) / RING_POINTS;
    const [column, row] = [
      Math.floor(x + (across / 2) * Math.cos(angle)),
      Math.floor(y + (down / 2) * Math.sin(angle)),
    ];
    return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : -1;
  }).filter((cell) => cell >= 0);
}

function fruitMask(boxes: Box[], { width, height }: Picture): Uint8Array {
  const mask = new Uint8Array(width * height);
  for (const box of boxes) {
    const [left, top, across, down] = growBox(box, 0.7);
    for (let y = Math.max(0, Math.floor(top)); y < Math.min(height, top + down); y++) {
      const half = (across / 2) * Math.sqrt(Math.max(0, 1 - Math.abs((2 * (y + 0.5 - top)) / down - 1) ** 3));
      const [from, to] = [Math.max(0, left + across / 2 - half), Math.min(width, left + across / 2 + half)];
      mask.fill(1, y * width + Math.floor(from), y * width + Math.max(0, Math.ceil(to)));
    }
  }
  return mask;
}

/** The colours of the bench and, if the fruit all lie on one thing, of that: a tray is not a hand. */
function groundsOf(cells: Picture, boxes: Box[], isFruit: Uint8Array): Rgb[] {
  const spread = someCells(isFruit.length).filter((cell) => !isFruit[cell]);
  const round = boxes.flatMap((box) => ringRound(box, cells)).filter((cell) => !isFruit[cell]);
  const tray = medianColour(cells, round);
  const isOneTray = mean(round.map((cell) => Number(!differs(cells, cell, tray)))) > 0.7;
  return [medianColour(cells, spread), ...(isOneTray ? [tray] : [])];
}

/** The foreign cells that hang together with the frame's edge. Thin things, such as a tray's rim, do not carry. */
function reachFromEdge(isForeign: Uint8Array, { width, height }: Picture): Uint8Array {
  const reached = new Uint8Array(isForeign.length);
  const edges = [
    ...times(width - 2, (x) => [width + x + 1, (height - 2) * width + x + 1]),
    ...times(height - 2, (y) => [(y + 1) * width + 1, (y + 2) * width - 2]),
  ].flat();
  const tried = new Uint8Array(isForeign.length);
  for (let cell = edges.pop(); cell !== undefined; cell = edges.pop()) {
    if (tried[cell] || !isForeign[cell]) continue;
    tried[cell] = 1;
    const neighbours = [cell - 1, cell + 1, cell - width, cell + width];
    if (!neighbours.every((each) => isForeign[each])) continue;
    for (const each of neighbours) reached[each] = 1;
    edges.push(...neighbours);
  }
  return reached;
}

/**
 * Finds hands, gloves and sleeves without knowing their colour: they are what reaches in from the frame's edge, is not
 * fruit, and is unlike both the surface that the fruit lie on and what was there before.
 */
export class HandWatch {
  hasHand = false;
  private background?: Picture;
  private cells?: Picture;
  private hand: Uint8Array = new Uint8Array(0);
  private zoom = 1;

  /** `fruit` are boxes in a frame that is `frameWidth` wide. */
  see(cells: Picture, fruit: readonly Box[], frameWidth: number): void {
    if (this.background?.data.length !== cells.data.length) this.background = cells;
    const { data: before } = this.background;
    Object.assign(this, { cells, zoom: cells.width / frameWidth });
    const boxes = fruit.map((box) => scaleBox(box, this.zoom));
    const isFruit = fruitMask(boxes, cells);
    const grounds = groundsOf(cells, boxes, isFruit);
    const isForeign = isFruit.map((fruitHere, cell) =>
      Number(!fruitHere && differs(cells, cell, before, cell * 4) && grounds.every((rgb) => differs(cells, cell, rgb))),
    );
    this.hand = reachFromEdge(isForeign, cells);
    this.hasHand = this.hand.reduce((count, each) => count + each, 0) > SMALLEST_HAND_SHARE * this.hand.length;
  }

  /** Looks again with more fruit known, since a heap of small ones at the edge can pass for a hand. */
  discount(fruit: readonly Box[]): void {
    if (this.hasHand && this.cells) this.see(this.cells, fruit, this.cells.width / this.zoom);
  }

  /** Takes what is now in view to belong to the bench. */
  acceptAsBench(): void {
    this.background = this.cells;
    this.hasHand = false;
  }

  /** Whether most of the bench looks as it did, so that missing fruit are gone and not under a sheet or in the dark. */
  showsBench(): boolean {
    const { cells, background } = this;
    if (!cells || !background) return false;
    const some = someCells(this.hand.length);
    return !this.hasHand && mean(some.map((cell) => Number(differs(cells, cell, background.data, cell * 4)))) < 0.4;
  }

  /** The share of a fruit's surroundings that a hand fills. */
  shareRound(box: Box): number {
    if (!this.hasHand || !this.cells) return 0;
    return mean(ringRound(scaleBox(box, this.zoom), this.cells).map((cell) => this.hand[cell])) || 0;
  }

  /** A fruit that a hand surrounds lies on it, in plain sight. */
  hidesEdgeOf(box: Box): boolean {
    const share = this.shareRound(box);
    return share > 0.08 && share < 0.8;
  }
}
