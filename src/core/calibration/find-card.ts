import { greatest } from 'd3-array';
import { bounds, type Point } from '../geometry/outline';
import { dot } from '../learning/vectors';
import { mean, times } from '../numbers';
import { resize, sizeWithin } from '../picture/crop';
import type { Picture, Rgb } from '../picture/picture';
import { findBlobs } from './blobs';
import { referenceColours } from './colour-fit';
import { linearAt } from './empty-bench';
import { fitHomography, type Homography, mapPoint } from './homography';
import { findLattices, type Knot } from './lattice';

/** Where each of the 24 patches is: a point within it, from -0.5 to 0.5 of the pitch either way, in pixels. */
export type CardPlace = (patch: number, dx?: number, dy?: number) => Point;

const [COLUMNS, ROWS] = [6, 4];
const SEARCH_SIDES = [960, 480];
const FLATTEST_EDGE = 12;
const FEWEST_PATCHES = 10;
/** The correlation of a picture's patches with the card's. A QR code or a tiled floor stays far below it. */
const LEAST_LIKENESS = 0.6;

function evenRegions({ data, width, height }: Picture): Uint8Array {
  const mask = new Uint8Array(width * height);
  for (let cell = width; cell < mask.length - width; cell++) {
    let steepest = 0;
    for (let at = cell * 4; at < cell * 4 + 3; at++) {
      steepest = Math.max(
        steepest,
        Math.abs(data[at + 4] - data[at - 4]),
        Math.abs(data[at + 4 * width] - data[at - 4 * width]),
      );
    }
    mask[cell] = Number(steepest < FLATTEST_EDGE);
  }
  return mask;
}

/** Each channel in gamma-like units, less its mean, so that neither exposure nor a colour cast counts. */
function pattern(colours: readonly Rgb[]): number[] {
  return times(3, (channel) => colours.map((colour) => Math.sqrt(Math.max(0, colour[channel])))).flatMap((values) => {
    const centred = values.map((value) => value - mean(values));
    return centred.map((value) => value / Math.sqrt(3 * dot(centred, centred) || 1));
  });
}

/** The card turned four ways and mirrored, in every place where it would cover the lattice. */
function placings(toPicture: Homography, lattice: readonly Point[]): CardPlace[] {
  const [left, top, spanX, spanY] = bounds(lattice);
  return times(8, (way) => {
    const [isTurned, flipX, flipY] = [way & 4, way & 2, way & 1];
    const [slackX, slackY] = isTurned
      ? [ROWS - 1 - spanX, COLUMNS - 1 - spanY]
      : [COLUMNS - 1 - spanX, ROWS - 1 - spanY];
    return times(
      Math.max(0, slackX + 1) * Math.max(0, slackY + 1),
      (shift): CardPlace =>
        (patch, dx = 0, dy = 0) => {
          const column = flipX ? COLUMNS - 1 - (patch % COLUMNS) : patch % COLUMNS;
          const row = flipY ? ROWS - 1 - Math.floor(patch / COLUMNS) : Math.floor(patch / COLUMNS);
          const [x, y] = isTurned ? [row, column] : [column, row];
          return mapPoint(toPicture, [
            left - (shift % (slackX + 1)) + x + dx,
            top - Math.floor(shift / (slackX + 1)) + y + dy,
          ]);
        },
    );
  }).flat();
}

function likeliest(picture: Picture, lattices: Knot[][]): CardPlace | undefined {
  const card = pattern(referenceColours('after-2014'));
  const likeness = (place: CardPlace) =>
    dot(card, pattern(times(COLUMNS * ROWS, (patch) => linearAt(picture, place(patch)))));
  const candidates = lattices.flatMap((knots) => {
    const grid = knots.map((knot) => knot.grid);
    return placings(
      fitHomography(
        grid,
        knots.map(({ at }) => at),
      ),
      grid,
    );
  });
  const best = greatest(candidates, likeness);
  return best && likeness(best) >= LEAST_LIKENESS ? best : undefined;
}

/** Finds a ColorChecker 24 at any rotation, mirrored or not, as a lattice of even squares. */
export function findCard(picture: Picture): CardPlace | undefined {
  const lattices = SEARCH_SIDES.flatMap((side) => {
    const view = resize(picture, sizeWithin(picture, side));
    const zoom = picture.width / view.width;
    const squares = findBlobs(evenRegions(view), view.width, 40).filter(
      (blob) => blob.solidity > 0.85 && blob.roundness > 0.6,
    );
    return findLattices(squares, FEWEST_PATCHES).map((knots) =>
      knots.map(({ grid, at }): Knot => ({ grid, at: [at[0] * zoom, at[1] * zoom] })),
    );
  });
  return likeliest(picture, lattices);
}

/** From the centres of the four corner patches, taken round the card from any of them. */
export function cardAtCorners(picture: Picture, corners: readonly Point[]): CardPlace | undefined {
  const grid: Point[] = [
    [0, 0],
    [COLUMNS - 1, 0],
    [COLUMNS - 1, ROWS - 1],
    [0, ROWS - 1],
  ];
  return likeliest(
    picture,
    [0, 1].map((first) => grid.map((place, i) => ({ grid: place, at: corners[(i + first) % 4] }))),
  );
}
