import { distance, type Point, rotate, translate } from '../geometry/outline';
import { mean, times } from '../numbers';
import type { Size } from '../picture/picture';
import { fitHomography, type Homography, mapPoint } from './homography';
import type { Knot } from './lattice';
import { minimise } from './least-squares';
import { Refusal } from './refusal';

/** Radial distortion and its centre: k1, k2, x, y. Lengths are in half-diagonals of the picture. */
export type Lens = number[];

/** Takes a pixel to the point of the bench that it sees. */
export interface BenchPlane extends Size {
  lens: Lens;
  /** From undistorted half-diagonals to millimetres. */
  toBench: Homography;
  /** How far from the picture's centre, in half-diagonals, the lens is known. */
  knownReach: number;
  /** Root mean square miss of the mat's dots. A ruler has none. */
  errorMm: number | null;
}

const NO_DISTORTION: Lens = [0, 0, 0, 0];
/** Holds the lens terms that a mat near the centre says little about: millimetres of miss for one unit of each. */
const LENS_PRIORS = [0.01, 0.3, 2, 2];
const REACH_BEYOND_DOTS = 1.2;
const WORST_ERROR_MM = 0.3;

export function centred({ width, height }: Size, [x, y]: Point): Point {
  const halfDiagonal = Math.hypot(width, height) / 2;
  return [(x - width / 2) / halfDiagonal, (y - height / 2) / halfDiagonal];
}

function undistort([k1, k2, centreX, centreY]: Lens, point: Point): Point {
  const [x, y] = [point[0] - centreX, point[1] - centreY];
  const squared = x * x + y * y;
  const stretch = 1 + squared * (k1 + k2 * squared);
  return [x * stretch, y * stretch];
}

export function benchPoint(plane: BenchPlane, pixel: Point): Point {
  return mapPoint(plane.toBench, undistort(plane.lens, centred(plane, pixel)));
}

/** The turn and shift that lay a view of the mat onto the bench. */
function placeOnBench(toBench: Homography, view: readonly Knot[]): number[] {
  const onBench = fitHomography(
    view.map(({ grid }) => grid),
    view.map(({ at }) => mapPoint(toBench, at)),
  );
  return [Math.atan2(onBench[3], onBench[0]), onBench[2], onBench[5]];
}

function refuseIfUneven(errorMm: number): void {
  if (errorMm <= WORST_ERROR_MM) return;
  throw new Refusal(
    `The mat’s dots miss a flat bench by ${errorMm.toFixed(2)} mm. Flatten the mat, and do not move the camera between pictures.`,
  );
}

/** Fits one plane and one lens to views of the mat lying anywhere on the bench. A known lens can be given. */
export function fitBenchPlane({ width, height }: Size, matViews: readonly Knot[][], knownLens?: Lens): BenchPlane {
  const views = matViews.map((view) => view.map(({ grid, at }) => ({ grid, at: centred({ width, height }, at) })));
  const start = fitHomography(
    views[0].map(({ at }) => at),
    views[0].map(({ grid }) => grid),
  );
  const missesOf = (parameters: number[]) => {
    const [toBench, lens] = [parameters.slice(0, 8), knownLens ?? parameters.slice(8, 12)];
    return views.flatMap((view, i) => {
      const [turn, dx, dy] = i ? parameters.slice(9 + 3 * i) : [0, 0, 0];
      const laid = translate(
        rotate(
          view.map(({ grid }) => grid),
          turn,
        ),
        dx,
        dy,
      );
      return view.flatMap(({ at }, k) =>
        mapPoint(toBench, undistort(lens, at)).map((value, axis) => value - laid[k][axis]),
      );
    });
  };
  const fitted = minimise(
    (parameters) => [...missesOf(parameters), ...times(4, (k) => parameters[8 + k] * LENS_PRIORS[k])],
    [...start, ...NO_DISTORTION, ...views.slice(1).flatMap((view) => placeOnBench(start, view))],
  );
  const errorMm = Math.sqrt(2 * mean(missesOf(fitted).map((miss) => miss ** 2)));
  refuseIfUneven(errorMm);
  const knownReach = REACH_BEYOND_DOTS * Math.max(...views.flat().map(({ at }) => Math.hypot(...at)));
  return { width, height, toBench: fitted.slice(0, 8), lens: knownLens ?? fitted.slice(8, 12), knownReach, errorMm };
}

const SHORTEST_RULER_PX = 100;

/** A ruler says nothing of tilt or distortion, so the camera is taken to look straight down through a perfect lens. */
export function planeFromRuler({ width, height }: Size, from: Point, to: Point, lengthMm: number): BenchPlane {
  if (distance(from, to) < SHORTEST_RULER_PX)
    throw new Refusal(`The two points must be at least ${SHORTEST_RULER_PX} pixels apart.`);
  const scale = (lengthMm / distance(from, to)) * (Math.hypot(width, height) / 2);
  return {
    width,
    height,
    lens: NO_DISTORTION,
    toBench: [scale, 0, 0, 0, scale, 0, 0, 0],
    knownReach: 1,
    errorMm: null,
  };
}
