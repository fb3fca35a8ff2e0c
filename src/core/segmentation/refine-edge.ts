import { area, cyclic, type Outline, outwardNormals, type Point, resample } from '../geometry/outline';
import { indexOfMax, median, peakOffset } from '../numbers';
import { type Picture, sampleColour } from '../picture/picture';

/** Places tried on each side of the network's outline, and how far they reach as a share of the fruit's size. */
const STEPS = 8;
const PLACES = 2 * STEPS + 1;
const REACH = 0.03;
const SMALLEST_STEP_PX = 0.4;
/** Costs, in units of the fruit's typical edge strength: of moving the full reach, and of a one-step kink. */
const MOVE_COST = 0.5;
const KINK_COST = 0.06;
/** Brightness counts for less than colour, because shadows and glare have edges of brightness too. */
const BRIGHTNESS_WEIGHT = 0.7;
/** Below this colour difference the picture shows no edge, and the network's outline stands. */
const WEAKEST_EDGE = 8;
/** Blur and a JPEG's halved colour resolution spread an edge over about twice this. */
const HALF_EDGE_PX = 1.6;
const LEAD_IN_POINTS = 12;

/** How sharply the colour changes at each of the PLACES along each normal. */
function edgeStrengths(picture: Picture, outline: Outline, normals: Point[], stepPx: number): Float32Array[] {
  const gap = Math.max(1, Math.round(HALF_EDGE_PX / stepPx));
  const samples = new Float64Array((PLACES + 2 * gap) * 3);
  const all = new Float32Array(outline.length * PLACES);
  const rgb = new Float64Array(3);
  return outline.map(([x, y], at) => {
    const [dx, dy] = normals[at];
    for (let i = 0; i < PLACES + 2 * gap; i++) {
      const offset = (i - gap - STEPS) * stepPx;
      sampleColour(picture, x + dx * offset, y + dy * offset, rgb);
      samples[i * 3] = rgb[0] - rgb[1];
      samples[i * 3 + 1] = (rgb[0] + rgb[1]) / 2 - rgb[2];
      samples[i * 3 + 2] = (BRIGHTNESS_WEIGHT * (rgb[0] + 2 * rgb[1] + rgb[2])) / 4;
    }
    const strengths = all.subarray(at * PLACES, (at + 1) * PLACES);
    for (let place = 0; place < PLACES; place++) {
      let squares = 0;
      for (let c = place * 3; c < place * 3 + 3; c++) squares += (samples[c + gap * 6] - samples[c]) ** 2;
      strengths[place] = Math.sqrt(squares);
    }
    return strengths;
  });
}

/** The place on each normal that makes the strongest smooth edge near the network's (Viterbi). */
function strongestPath(strengths: Float32Array[], typicalStrength: number): Uint8Array {
  // The outline is closed, so the search runs a little past both ends and the overhangs are dropped.
  const length = strengths.length + 2 * LEAD_IN_POINTS;
  const cameFrom = new Uint8Array(length * PLACES);
  let totals = new Float32Array(PLACES);
  let next = new Float32Array(PLACES);
  for (let i = 0; i < length; i++) {
    const here = cyclic(strengths, i - LEAD_IN_POINTS);
    for (let place = 0; place < PLACES; place++) {
      let best = -Infinity;
      for (let from = Math.max(0, place - 2); from <= Math.min(PLACES - 1, place + 2); from++) {
        const total = totals[from] - KINK_COST * (place - from) ** 2;
        if (total <= best) continue;
        best = total;
        cameFrom[i * PLACES + place] = from;
      }
      next[place] = best + here[place] / typicalStrength - MOVE_COST * ((place - STEPS) / STEPS) ** 2;
    }
    [totals, next] = [next, totals];
  }
  const path = new Uint8Array(length);
  path[length - 1] = indexOfMax(totals);
  for (let i = length - 1; i > 0; i--) path[i - 1] = cameFrom[i * PLACES + path[i]];
  return path.subarray(LEAD_IN_POINTS, -LEAD_IN_POINTS);
}

function subStepOffset(strengths: Float32Array, place: number): number {
  const inside = place > 0 && place < PLACES - 1;
  return place - STEPS + (inside ? peakOffset(strengths[place - 1], strengths[place], strengths[place + 1]) : 0);
}

function smooth(points: Outline): Outline {
  return points.map((point, i) => {
    const [before, after] = [cyclic(points, i - 1), cyclic(points, i + 1)];
    return [(before[0] + 2 * point[0] + after[0]) / 4, (before[1] + 2 * point[1] + after[1]) / 4];
  });
}

/**
 * Moves an evenly spaced, clockwise outline onto the picture's own edge. The network sees a small crop, so it
 * rounds off tips and dimples that the full picture still shows.
 */
export function refineEdge(picture: Picture, outline: Outline): Outline {
  const stepPx = Math.max(SMALLEST_STEP_PX, (REACH * Math.sqrt(area(outline))) / STEPS);
  const normals = outwardNormals(outline, 3);
  const strengths = edgeStrengths(picture, outline, normals, stepPx);
  const typicalStrength = median(strengths.map((along) => along[indexOfMax(along)]));
  if (typicalStrength < WEAKEST_EDGE) return outline;
  const path = strongestPath(strengths, typicalStrength);
  const moved = outline.map(([x, y], i): Point => {
    const offset = subStepOffset(strengths[i], path[i]) * stepPx;
    return [x + normals[i][0] * offset, y + normals[i][1] * offset];
  });
  return resample(smooth(smooth(moved)), outline.length);
}
