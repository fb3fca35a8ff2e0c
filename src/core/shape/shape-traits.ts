import { polygonHull } from 'd3-polygon';
import { partBelow } from '../geometry/clip';
import { principalHeading } from '../geometry/line-fit';
import { area, bounds, cyclic, type Outline, type Point, rotate } from '../geometry/outline';
import { extentsAt, type Span, slicesOf } from '../geometry/spans';
import { angleBetween, DEGREE, indexOfMax, mean, sum, times } from '../numbers';
import { dimpleDepth, endProfile, tipHeight } from './end-profile';

/** After Tomato Analyzer, whose versions disagree. The trait registry gives the formula that Lyco uses for each. */
export interface ShapeTraits {
  shapeIndex: number;
  midShapeIndex: number;
  proximalBlockiness: number;
  distalBlockiness: number;
  triangle: number;
  widestPosition: number;
  proximalAngle: number;
  distalAngleMicro: number;
  distalAngleMacro: number;
  proximalIndentation: number;
  distalIndentation: number;
  shoulderHeight: number;
  tipHeight: number;
  dimpleDepth: number;
  verticalAsymmetry: number;
  horizontalAsymmetry: number;
  obovoid: number;
  ovoid: number;
}

const SLICES = 50;

const lengthOf = ([from, to]: Span) => to - from;
const middleOf = ([from, to]: Span) => (from + to) / 2;

/** The inside angle between lines fitted on each side of an end, centred `away` and spanning ± `span` of the perimeter. */
function endAngle(upright: Outline, end: number, away: number, span: number): number {
  const [centre, half] = [Math.round(away * upright.length), Math.round(span * upright.length)];
  const heading = (side: number) =>
    principalHeading(times(2 * half + 1, (i) => cyclic(upright, end + side * centre + i - half)));
  return 180 - angleBetween(heading(-1), heading(1)) / DEGREE;
}

/** The area between the lower quarter of an outline and that quarter's convex hull. */
function lowerNotchArea(outline: Outline): number {
  const [, top, , height] = bounds(outline);
  const end = partBelow(outline, top + 0.75 * height);
  return Math.max(0, area(polygonHull(end) ?? end) - area(end));
}

/** The index of the point where the axis leaves the stem end. */
function stemPoint(upright: Outline): number {
  return indexOfMax(upright.map(([x, y]) => (y < 0 ? -Math.abs(x) : -Infinity)));
}

function shoulderRise(upright: Outline, [stemX, stemY]: Point): number {
  const highest = (side: number) => Math.min(...upright.filter(([x]) => (x - stemX) * side >= 0).map(([, y]) => y));
  return stemY - (highest(-1) + highest(1)) / 2;
}

/** Takes an outline from `uprightOutline`. */
export function shapeTraits(upright: Outline, profile = endProfile(upright)): ShapeTraits {
  const [left, top, width, height] = bounds(upright);
  const onItsSide: Outline = upright.map((point) => [point[1], point[0]]);
  const rows = slicesOf(upright, SLICES);
  const widths = rows.map(lengthOf);
  const widestSlice = Math.max(...widths);
  // The middle of the widest stretch, since a blocky fruit is about as wide over much of its length.
  const widest = mean(widths.flatMap((each, i) => (each > 0.99 * widestSlice ? [(i + 0.5) / SLICES] : [])));
  const lowerExcess = (2 * (sum(widths.slice(SLICES / 2)) - sum(widths.slice(0, SLICES / 2)))) / sum(widths);
  const [upper, middle, lower] = extentsAt(upright, top + 0.1 * height, 0.4 * height, 3).map(lengthOf);
  const stem = stemPoint(upright);

  return {
    shapeIndex: height / width,
    midShapeIndex: lengthOf(slicesOf(onItsSide, 1)[0]) / middle,
    proximalBlockiness: upper / middle,
    distalBlockiness: lower / middle,
    triangle: upper / lower,
    widestPosition: widest,
    proximalAngle: endAngle(upright, stem, 0.1, 0.05),
    distalAngleMicro: endAngle(upright, 0, 0.02, 0.01),
    distalAngleMacro: endAngle(upright, 0, 0.1, 0.05),
    proximalIndentation: (10 * lowerNotchArea(rotate(upright, Math.PI))) / area(upright),
    distalIndentation: (10 * lowerNotchArea(upright)) / area(upright),
    shoulderHeight: shoulderRise(upright, upright[stem]) / height,
    tipHeight: Math.max(0, tipHeight(profile)),
    dimpleDepth: dimpleDepth(profile),
    verticalAsymmetry: mean(rows.map((span) => Math.abs(middleOf(span) - left - width / 2))) / width,
    horizontalAsymmetry:
      mean(slicesOf(onItsSide, SLICES).map((span) => Math.abs(middleOf(span) - top - height / 2))) / height,
    obovoid: Math.max(0, lowerExcess),
    ovoid: Math.max(0, -lowerExcess),
  };
}
