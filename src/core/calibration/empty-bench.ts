import { LINEAR } from '../colour/lab';
import { distance, type Point } from '../geometry/outline';
import { dot } from '../learning/vectors';
import type { Reason } from '../measured';
import { clamp, median, times } from '../numbers';
import type { Picture, Rgb, Size } from '../picture/picture';
import { centred } from './bench-plane';
import { centreOfDot, findDots, ringAround } from './dots';
import { solveLinear } from './least-squares';
import { Refusal } from './refusal';

/** A dot stuck to the bench, and the light on the paper round it. */
export interface ReferenceMark {
  at: Point;
  radius: number;
  paper: Rgb;
}

/** For red, green and blue, the logarithm of the light across the picture, as weights of `shadingTerms`. */
export type FlatField = number[][];

export const BRIGHTEST_USABLE = 250;
const SAMPLES_ACROSS = 40;
const MOST_MARKS = 8;
const MOST_SHIFT_OF_WIDTH = 0.001;
/** In linear light. It is under half of a 10% change in gain, and about ΔE00 1 on a tomato. */
const MOST_DRIFT = 0.05;

export function linearAt({ data, width, height }: Picture, [x, y]: Point): Rgb {
  const at = (clamp(Math.floor(y), 0, height - 1) * width + clamp(Math.floor(x), 0, width - 1)) * 4;
  return [LINEAR[data[at]], LINEAR[data[at + 1]], LINEAR[data[at + 2]]];
}

export function medianColour(colours: readonly Rgb[]): Rgb {
  return times(3, (channel) => median(colours.map((colour) => colour[channel]))) as Rgb;
}

/** A smooth surface, so that a mark or a speck on the bench does not enter the field. It is zero at the centre. */
function shadingTerms(size: Size, pixel: Point): number[] {
  const [x, y] = centred(size, pixel);
  return [x, y, x * x, x * y, y * y, (x * x + y * y) ** 2];
}

export function fitFlatField(picture: Picture): FlatField {
  const places = times(
    SAMPLES_ACROSS ** 2,
    (i): Point => [
      (((i % SAMPLES_ACROSS) + 0.5) * picture.width) / SAMPLES_ACROSS,
      ((Math.floor(i / SAMPLES_ACROSS) + 0.5) * picture.height) / SAMPLES_ACROSS,
    ],
  );
  const colours = places.map((place) => medianColour(ringAround(place, 3).map((point) => linearAt(picture, point))));
  if (colours.filter((colour) => Math.max(...colour) > LINEAR[BRIGHTEST_USABLE]).length > 0.03 * colours.length) {
    throw new Refusal('The bench is overexposed. Lower the exposure, or use a darker surface.');
  }
  if (Math.min(...medianColour(colours)) < LINEAR[40])
    throw new Refusal('The bench is too dark to show the light. Cover it with grey card for this step.');
  const all = places.map((place, i) => ({
    terms: [1, ...shadingTerms(picture, place)],
    light: colours[i].map((value) => Math.log(value + 1e-4)),
  }));
  let [kept, weights] = [all, [[0]]];
  for (const tolerance of [0.4, 0.2, 0.1, 0.1]) {
    const solved = solveLinear(
      kept.map(({ terms }) => terms),
      kept.map(({ light }) => light),
    );
    weights = times(3, (channel) => solved.map((row) => row[channel]));
    kept = all.filter(({ terms, light }) =>
      light.every((value, channel) => Math.abs(value - dot(weights[channel], terms)) < tolerance),
    );
    if (kept.length < (tolerance > 0.1 ? 0.5 : 0.9) * all.length) {
      throw new Refusal('The bench is not plain. Clear it, so that one even surface fills the picture.');
    }
  }
  return weights.map((row) => row.slice(1));
}

/** What to multiply each channel by, to make the light at a pixel that of the picture's centre. */
export function flatGain(field: FlatField | null, size: Size, pixel: Point): Rgb {
  const terms = shadingTerms(size, pixel);
  return times(3, (channel) => (field ? Math.exp(-dot(field[channel], terms)) : 1)) as Rgb;
}

/** The mark as it is now, if it can be seen where it was. */
export function readMark(picture: Picture, { at, radius }: Omit<ReferenceMark, 'paper'>): ReferenceMark | undefined {
  const centre = centreOfDot(picture, at, radius);
  const ring = [1.6, 1.8, 2].flatMap((reach) => ringAround(at, reach * radius));
  return centre && { at: centre, radius, paper: medianColour(ring.map((point) => linearAt(picture, point))) };
}

export function findReferenceMarks(picture: Picture): ReferenceMark[] {
  const dots = findDots(picture).filter(({ area }) => Math.sqrt(area) > picture.width / 150);
  if (dots.length > MOST_MARKS) throw new Refusal('The dotted mat is still on the bench. Take it away for this step.');
  return dots.flatMap(({ centre, area }) => readMark(picture, { at: centre, radius: Math.sqrt(area / Math.PI) }) ?? []);
}

export type Alarm = Extract<Reason, 'camera-moved' | 'light-changed' | 'marks-hidden'>;

/** One mark that is as it was clears the bench, since a fruit or its shadow can disturb the others. */
export function benchAlarms(picture: Picture, marks: readonly ReferenceMark[]): Alarm[] {
  const seen = marks.flatMap((then) => {
    const now = readMark(picture, then);
    return now ? [{ then, now }] : [];
  });
  if (!seen.length) return marks.length ? ['marks-hidden'] : [];
  const inPlace = seen.filter(({ then, now }) => distance(then.at, now.at) < MOST_SHIFT_OF_WIDTH * picture.width);
  const hasDrifted = seen.every(({ then, now }) =>
    now.paper.some((value, i) => Math.abs(value / then.paper[i] - 1) > MOST_DRIFT),
  );
  // A camera turned about one mark leaves that one in place, so most must agree.
  const alarms = [inPlace.length <= seen.length / 2 && 'camera-moved', hasDrifted && 'light-changed'] as const;
  return alarms.filter((alarm) => !!alarm);
}
