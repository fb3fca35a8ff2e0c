import { polygonCentroid } from 'd3-polygon';
import type { Outline, Point } from '../geometry/outline';
import { mean } from '../numbers';
import type { Picture, Size } from '../picture/picture';
import { type BenchPlane, centred, fitBenchPlane, planeFromRuler } from './bench-plane';
import {
  focalFromTilt,
  LONGEST_FOCAL,
  placeAtFocal,
  placeAtHeight,
  SHORTEST_FOCAL,
  solveIncreasing,
} from './camera-place';
import { balanceOnGrey, type ColourCalibration, calibrateOnCard } from './colour-card';
import type { CardEdition } from './colour-fit';
import { type FlatField, findReferenceMarks, fitFlatField, type ReferenceMark, readMark } from './empty-bench';
import { type Gauge, gaugeFruit } from './gauge';
import type { Knot } from './lattice';
import { findMat, MAT } from './mat';
import { Refusal } from './refusal';

/** All that is known about one camera at one resolution. */
export interface Calibration extends Size {
  gauge: Gauge | null;
  /** Kept so that another view of the mat can be added to them. */
  matViews: Knot[][];
  flatField: FlatField | null;
  marks: ReferenceMark[];
  colour: ColourCalibration | null;
  /** The last check in the centre, or the last in a corner, failed. */
  failedCheck?: boolean;
}

export type Step =
  | { kind: 'mat'; barMm: number; add: boolean }
  | { kind: 'ruler'; from: Point; to: Point; mm: number }
  | { kind: 'scan'; dpi: number }
  | { kind: 'height' | 'ball'; mm: number }
  | { kind: 'tilt' | 'bench' }
  | { kind: 'card'; edition: CardEdition; corners?: Point[] }
  | { kind: 'grey'; at: Point };

export function uncalibrated({ width, height }: Size): Calibration {
  return { width, height, gauge: null, matViews: [], flatField: null, marks: [], colour: null };
}

function planeOf({ gauge }: Calibration): BenchPlane {
  if (gauge?.kind !== 'camera') throw new Refusal('Set the scale with the mat or a ruler first.');
  return gauge.plane;
}

function onlyBall(found: readonly Outline[]): Outline {
  if (found.length === 1) return found[0];
  throw new Refusal(
    found.length ? 'Leave only the ball on the bench.' : 'No ball was found. Use a matt red or orange one.',
  );
}

/** Across the camera's tilt, since that width hardly depends on how steep the tilt is taken to be. */
function ballMm(outline: Outline, gauge: Gauge | null): number {
  const blossomAngle = gauge?.kind === 'camera' ? Math.atan2(gauge.plane.toBench[7], gauge.plane.toBench[6]) : 0;
  const { upright, noSize } = gaugeFruit(
    { outline, pose: { blossomAngle, doubt: 'on-end' }, presentation: 'whole' },
    gauge,
  );
  if (noSize)
    throw new Refusal(
      noSize === 'beyond-mat'
        ? 'The mat has not been laid that far out. Add a view of it there.'
        : 'Set the scale and the camera’s height first.',
    );
  return 2 * Math.sqrt(2 * mean(upright.map(([x]) => x * x)));
}

/** The nearer the camera, the more a ball stands out from the bench, so the larger it looks. */
function heightFromBall(plane: BenchPlane, ball: Outline, trueMm: number): number {
  const measuredAt = (focal: number) => ballMm(ball, { kind: 'camera', plane, place: placeAtFocal(plane, focal) });
  if (trueMm > measuredAt(SHORTEST_FOCAL) && trueMm < measuredAt(LONGEST_FOCAL)) {
    return placeAtFocal(plane, solveIncreasing(measuredAt, trueMm, SHORTEST_FOCAL, LONGEST_FOCAL))[2];
  }
  throw new Refusal(`No camera height makes this ball ${trueMm} mm across. Check its size, and the scale.`);
}

function withMat(before: Calibration, picture: Picture, barMm: number, add: boolean): Calibration {
  const kept = add && before.matViews.length ? before : uncalibrated(picture);
  const matViews = [...kept.matViews, findMat(picture, barMm)];
  const plane = fitBenchPlane(picture, matViews);
  const knownHeight = kept.gauge?.kind === 'camera' ? kept.gauge.place?.[2] : undefined;
  const focal = focalFromTilt(plane);
  const height = knownHeight ?? (focal && placeAtFocal(plane, focal)[2]);
  return { ...kept, matViews, gauge: { kind: 'camera', plane, place: height ? placeAtHeight(plane, height) : null } };
}

function withHeight(before: Calibration, heightMm: number): Calibration {
  const plane = planeOf(before);
  return { ...before, gauge: { kind: 'camera', plane, place: placeAtHeight(plane, heightMm) } };
}

function heightFromTiltedMat(plane: BenchPlane, picture: Picture): number {
  const focal = focalFromTilt(fitBenchPlane(picture, [findMat(picture, MAT.barMm)], plane.lens));
  if (!focal)
    throw new Refusal(
      'The mat is too level to show the camera’s height. Fix it to a board and raise one edge by about 20°.',
    );
  return placeAtFocal(plane, focal)[2];
}

/** The light is now the one that the marks should show. Their places stay, so a moved camera is still noticed. */
function withColour(before: Calibration, picture: Picture, colour: ColourCalibration): Calibration {
  const marks = before.marks.map((mark) => {
    const now = readMark(picture, mark);
    if (!now)
      throw new Refusal(
        'A reference mark is covered, or the camera has moved. Uncover it, or start again from the scale.',
      );
    return { ...mark, paper: now.paper };
  });
  return { ...before, marks, colour };
}

/**
 * Gives the calibration after one step, or throws a Refusal. A new scale starts afresh, and a new empty bench
 * drops the colour, because what was measured before them no longer holds. `round` outlines the round things in view.
 */
export function takeStep(before: Calibration, step: Step, picture: Picture, round: readonly Outline[]): Calibration {
  switch (step.kind) {
    case 'mat':
      return withMat(before, picture, step.barMm, step.add);
    case 'ruler':
      return {
        ...uncalibrated(picture),
        gauge: { kind: 'camera', plane: planeFromRuler(picture, step.from, step.to, step.mm), place: null },
      };
    case 'scan':
      return { ...uncalibrated(picture), gauge: { kind: 'flat', mmPerPx: 25.4 / step.dpi } };
    case 'height':
      return withHeight(before, step.mm);
    case 'ball':
      return withHeight(before, heightFromBall(planeOf(before), onlyBall(round), step.mm));
    case 'tilt':
      return withHeight(before, heightFromTiltedMat(planeOf(before), picture));
    case 'bench':
      return { ...before, marks: findReferenceMarks(picture), flatField: fitFlatField(picture), colour: null };
    case 'card':
      return withColour(before, picture, calibrateOnCard(picture, before.flatField, step.edition, step.corners));
    case 'grey':
      return withColour(before, picture, balanceOnGrey(picture, before.flatField, step.at));
  }
}

export interface BallCheck {
  place: 'centre' | 'corner';
  trueMm: number;
  measuredMm: number;
  passed: boolean;
}

const CENTRE_REACH = 0.3;
const CORNER_REACH = 0.55;

/** The daily check: a ball must read within 0.5 mm or 1%, whichever is larger. */
export function checkBall(calibration: Calibration, round: readonly Outline[], trueMm: number): BallCheck {
  const ball = onlyBall(round);
  const reach = Math.hypot(...centred(calibration, polygonCentroid(ball)));
  if (reach > CENTRE_REACH && reach < CORNER_REACH)
    throw new Refusal('Put the ball in the centre of the picture, or well into a corner.');
  const measuredMm = ballMm(ball, calibration.gauge);
  const passed = Math.abs(measuredMm - trueMm) <= Math.max(0.5, 0.01 * trueMm);
  return { place: reach <= CENTRE_REACH ? 'centre' : 'corner', trueMm, measuredMm, passed };
}
