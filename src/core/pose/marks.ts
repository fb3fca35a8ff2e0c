import { type Box, boxAround, boxCentre, longerSide } from '../geometry/box';
import { bounds, type Outline } from '../geometry/outline';
import { type Radial, radiusAt } from '../geometry/radial';
import { mean, median, times } from '../numbers';
import { crop, resize } from '../picture/crop';
import type { Picture } from '../picture/picture';

/** A spot on the skin that may be a pole of the fruit: a calyx, a stem scar or the blossom scar. */
export interface Mark {
  angle: number;
  /** From 0 at the fruit's centre to 1 on its outline. */
  reach: number;
  /** How far it stands out from the skin on all sides, as a share of the skin's brightness. */
  contrast: number;
}

/** The strongest spot of one size in the middle of the fruit, and the strongest towards its rim. */
export interface MarkPair {
  middle: Mark;
  rim: Mark;
}

export interface Marks {
  dot: MarkPair;
  scar: MarkPair;
  calyx: MarkPair;
}

/** One small ring, on views of 96, 48 and 24 cells, fits round a dot, a scar and a calyx. */
const FINEST_GRID = 96;
const RING_RADIUS = 3;
const RING_X = times(8, (i) => Math.round(RING_RADIUS * Math.cos((i * Math.PI) / 4)));
const RING_Y = times(8, (i) => Math.round(RING_RADIUS * Math.sin((i * Math.PI) / 4)));
const FEWEST_RING_POINTS = 5;
/** A pole at a reach of 0.55 is tipped 33° from the camera. */
const MIDDLE_REACH = 0.55;
const SKIN_REACH = 0.95;
const FEWEST_SEPAL_SHARE = 0.008;
const NO_MARK: Mark = { angle: 0, reach: 0, contrast: 0 };

/** Glare only adds light, while a scar or a calyx has less red than the skin, or is yellower, or both. */
function contrastWith(data: Uint8Array, spot: number, skin: number): number {
  const lessRed = data[skin] - data[spot];
  const moreGreen = data[spot + 1] - data[skin + 1];
  const moreBlue = data[spot + 2] - data[skin + 2];
  const duller = lessRed > 0 ? Math.max(0, lessRed + moreGreen) : 0;
  const yellower = Math.max(0, moreGreen - Math.max(0, moreBlue));
  return (lessRed + (duller + yellower) / 2) / (data[skin] + 30);
}

/** The least contrast between a cell and the ring round it, so that an edge or a streak is no mark. */
function spotContrast({ data, width }: Picture, reaches: Float32Array, cell: number): number {
  let least = Infinity;
  let seen = 0;
  for (let i = 0; i < RING_X.length && least > 0; i++) {
    const column = (cell % width) + RING_X[i];
    const other = cell + RING_Y[i] * width + RING_X[i];
    if (column < 0 || column >= width || other < 0 || other >= reaches.length || reaches[other] > SKIN_REACH) continue;
    least = Math.min(least, contrastWith(data, cell * 4, other * 4));
    seen++;
  }
  return seen >= FEWEST_RING_POINTS ? least : 0;
}

/** A square view of a fruit, with each cell's angle and reach. */
interface FruitView extends Picture {
  angles: Float32Array;
  reaches: Float32Array;
}

function placeCells(view: Picture, window: Box, radial: Radial): FruitView {
  const angles = new Float32Array(view.width * view.height);
  const reaches = new Float32Array(angles.length);
  const step = window[2] / view.width;
  for (let cell = 0; cell < angles.length; cell++) {
    const x = window[0] + ((cell % view.width) + 0.5) * step - radial.centre[0];
    const y = window[1] + (Math.floor(cell / view.width) + 0.5) * step - radial.centre[1];
    angles[cell] = Math.atan2(y, x);
    reaches[cell] = Math.sqrt(x * x + y * y) / radiusAt(radial, angles[cell]);
  }
  return { ...view, angles, reaches };
}

function strongestMarks(view: FruitView): MarkPair {
  const { angles, reaches } = view;
  const strongest = { middle: { ...NO_MARK }, rim: { ...NO_MARK } };
  for (let cell = 0; cell < angles.length; cell++) {
    if (!(reaches[cell] <= SKIN_REACH)) continue;
    const mark = reaches[cell] < MIDDLE_REACH ? strongest.middle : strongest.rim;
    const contrast = spotContrast(view, reaches, cell);
    if (contrast > mark.contrast) Object.assign(mark, { angle: angles[cell], reach: reaches[cell], contrast });
  }
  return strongest;
}

/** A star of sepals is no round spot, so it is found by its colour: far darker than the skin, and greener. */
function sepalsOf({ data, angles, reaches }: FruitView): Mark {
  const cells = times(angles.length, (cell) => cell).filter((cell) => reaches[cell] <= SKIN_REACH);
  const greenShare = (cell: number) => data[cell * 4 + 1] / (1 + data[cell * 4] + data[cell * 4 + 1]);
  const [skinRed, skinShare] = [median(cells.map((cell) => data[cell * 4])), median(cells.map(greenShare))];
  const leastShare = Math.max(0.48, skinShare + 0.025);
  const sepals = cells.filter((cell) => data[cell * 4] < 0.6 * skinRed && greenShare(cell) > leastShare);
  if (sepals.length < FEWEST_SEPAL_SHARE * cells.length) return NO_MARK;
  const [x, y] = [Math.cos, Math.sin].map((wave) => mean(sepals.map((cell) => reaches[cell] * wave(angles[cell]))));
  return { angle: Math.atan2(y, x), reach: Math.hypot(x, y), contrast: 1 - median(sepals.map((cell) => data[cell * 4])) / skinRed };
}

export function findMarks(picture: Picture, outline: Outline, radial: Radial): Marks {
  const box = bounds(outline);
  const window = boxAround(boxCentre(box), longerSide(box));
  const halve = (view: Picture) => placeCells(resize(view, { width: view.width / 2, height: view.height / 2 }), window, radial);
  const fine = placeCells(crop(picture, window, { width: FINEST_GRID, height: FINEST_GRID }), window, radial);
  const medium = halve(fine);
  const [dot, scar, calyx] = [fine, medium, halve(medium)].map(strongestMarks);
  const sepals = sepalsOf(medium);
  if (sepals.contrast) calyx[sepals.reach < MIDDLE_REACH ? 'middle' : 'rim'] = sepals;
  return { dot, scar, calyx };
}
