import { type Box, boxAround, boxCentre, longerSide } from '../geometry/box';
import { bounds, type Outline, scale, translate } from '../geometry/outline';
import { pointAt, type Radial, radiusAt } from '../geometry/radial';
import { fillOutline } from '../geometry/spans';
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
const RING_X = Int32Array.from(times(8, (i) => Math.round(RING_RADIUS * Math.cos((i * Math.PI) / 4))));
const RING_Y = Int32Array.from(times(8, (i) => Math.round(RING_RADIUS * Math.sin((i * Math.PI) / 4))));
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

const [OFF_SKIN, RIM, MIDDLE] = [0, 1, 2];

/** A square view of a fruit. */
interface FruitView {
  side: number;
  data: Uint8Array;
  /** For each cell, OFF_SKIN, RIM or MIDDLE. */
  zones: Uint8Array;
  place(cell: number): Omit<Mark, 'contrast'>;
}

function fruitView({ width: side, data }: Picture, window: Box, radial: Radial): FruitView {
  const step = window[2] / side;
  const zones = new Uint8Array(side * side);
  for (const [zone, reach] of [
    [RIM, SKIN_REACH],
    [MIDDLE, MIDDLE_REACH],
  ]) {
    const ring = times(60, (i) => pointAt(radial, (i * Math.PI) / 30, reach));
    fillOutline(zones, side, scale(translate(ring, -window[0], -window[1]), 1 / step), zone);
  }
  function place(cell: number) {
    const x = window[0] + ((cell % side) + 0.5) * step - radial.centre[0];
    const y = window[1] + (Math.floor(cell / side) + 0.5) * step - radial.centre[1];
    return { angle: Math.atan2(y, x), reach: Math.hypot(x, y) / radiusAt(radial, Math.atan2(y, x)) };
  }
  return { side, data, zones, place };
}

/**
 * The least contrast between a cell and the ring round it, so that an edge or a streak is no mark.
 * It gives up once that is no more than `toBeat`.
 */
function spotContrast({ side, data, zones }: FruitView, x: number, cell: number, toBeat: number): number {
  let least = Infinity;
  let seen = 0;
  for (let i = 0; i < RING_X.length; i++) {
    const column = x + RING_X[i];
    const other = cell + RING_Y[i] * side + RING_X[i];
    if (column < 0 || column >= side || other < 0 || other >= zones.length || zones[other] === OFF_SKIN) continue;
    const contrast = contrastWith(data, cell * 4, other * 4);
    if (contrast <= toBeat) return 0;
    if (contrast < least) least = contrast;
    seen++;
  }
  return seen >= FEWEST_RING_POINTS ? least : 0;
}

function strongestMarks(view: FruitView): MarkPair {
  const { side, zones, place } = view;
  const [cells, contrasts] = [new Int32Array(3), new Float64Array(3)];
  for (let y = 0, cell = 0; y < side; y++) {
    for (let x = 0; x < side; x++, cell++) {
      const zone = zones[cell];
      const here = zone === OFF_SKIN ? 0 : spotContrast(view, x, cell, contrasts[zone]);
      if (here === 0) continue;
      cells[zone] = cell;
      contrasts[zone] = here;
    }
  }
  const markOf = (zone: number) => (contrasts[zone] ? { ...place(cells[zone]), contrast: contrasts[zone] } : NO_MARK);
  return { middle: markOf(MIDDLE), rim: markOf(RIM) };
}

/** A star of sepals is no round spot, so it is found by its colour: far darker than the skin, and greener. */
function sepalsOf({ data, zones, place }: FruitView): Mark {
  const cells: number[] = [];
  for (let cell = 0; cell < zones.length; cell++) if (zones[cell] !== OFF_SKIN) cells.push(cell);
  const greenShare = (cell: number) => data[cell * 4 + 1] / (1 + data[cell * 4] + data[cell * 4 + 1]);
  const [skinRed, skinShare] = [median(cells.map((cell) => data[cell * 4])), median(cells.map(greenShare))];
  const leastShare = Math.max(0.48, skinShare + 0.025);
  const sepals = cells.filter((cell) => data[cell * 4] < 0.6 * skinRed && greenShare(cell) > leastShare);
  if (sepals.length < FEWEST_SEPAL_SHARE * cells.length) return NO_MARK;
  const [x, y] = [Math.cos, Math.sin].map((wave) =>
    mean(sepals.map(place).map(({ angle, reach }) => reach * wave(angle))),
  );
  return {
    angle: Math.atan2(y, x),
    reach: Math.hypot(x, y),
    contrast: 1 - median(sepals.map((cell) => data[cell * 4])) / skinRed,
  };
}

export function findMarks(picture: Picture, outline: Outline, radial: Radial): Marks {
  const box = bounds(outline);
  const window = boxAround(boxCentre(box), longerSide(box));
  const halve = (view: Picture) => resize(view, { width: view.width / 2, height: view.height / 2 });
  const fine = crop(picture, window, { width: FINEST_GRID, height: FINEST_GRID });
  const medium = halve(fine);
  const views = [fine, medium, halve(medium)].map((view) => fruitView(view, window, radial));
  const [dot, scar, calyx] = views.map(strongestMarks);
  const sepals = sepalsOf(views[1]);
  if (sepals.contrast) calyx[sepals.reach < MIDDLE_REACH ? 'middle' : 'rim'] = sepals;
  return { dot, scar, calyx };
}
