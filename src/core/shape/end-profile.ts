import { fitLine } from '../geometry/line-fit';
import { between, cyclic, distance, type Outline, type Point, scale } from '../geometry/outline';
import { indexOfMax, peakOffset, times } from '../numbers';

/**
 * One flank of the blossom end, the mean of left and right, in fruit widths. It starts at the apex, (0, 0);
 * x runs out to 0.5, and y runs towards the blossom end, so it is negative where the flank falls away.
 */
export type EndProfile = Point[];

/** A real tip or dimple sits a little off the axis, so the apex is looked for this many points either side. */
const APEX_SEARCH = 12;
const MIRRORED_POINTS = 28;
const OFF_AXIS_COST = 0.00015;

function along(outline: Outline, position: number): Point {
  const below = Math.floor(position);
  return between(cyclic(outline, below), cyclic(outline, below + 1), position - below);
}

/** Pairs of points equally far along either side of `apex`, as [left, right] in the frame that they mirror in. */
function mirroredPairs(outline: Outline, apex: number, count: number): [Point, Point][] {
  const origin = along(outline, apex);
  const [left, right] = [along(outline, apex + MIRRORED_POINTS), along(outline, apex - MIRRORED_POINTS)];
  const chord = distance(left, right);
  const [cos, sin] = [(right[0] - left[0]) / chord, (right[1] - left[1]) / chord];
  const place = (point: Point): Point => {
    const [x, y] = [point[0] - origin[0], point[1] - origin[1]];
    return [x * cos + y * sin, y * cos - x * sin];
  };
  return times(count + 1, (k) => [place(along(outline, apex + k)), place(along(outline, apex - k))]);
}

function apexOf(outline: Outline): number {
  const span = MIRRORED_POINTS * distance(outline[0], outline[1]);
  const fits = times(2 * APEX_SEARCH + 1, (i) => {
    let misfit = 0;
    for (const [left, right] of mirroredPairs(outline, i - APEX_SEARCH, MIRRORED_POINTS)) {
      misfit += (left[0] + right[0]) ** 2 + (left[1] - right[1]) ** 2;
    }
    return -misfit / span ** 2 - OFF_AXIS_COST * (i - APEX_SEARCH) ** 2;
  });
  const best = indexOfMax(fits);
  const inside = best > 0 && best < fits.length - 1;
  return best - APEX_SEARCH + (inside ? peakOffset(fits[best - 1], fits[best], fits[best + 1]) : 0);
}

/** Takes an outline from `uprightOutline`. A fruit and its mirror image have the same profile. */
export function endProfile(upright: Outline): EndProfile {
  const pairs = mirroredPairs(upright, apexOf(upright), upright.length / 2);
  const flank = pairs.map(([left, right]): Point => [(right[0] - left[0]) / 2, (left[1] + right[1]) / 2]);
  return scale(flank, 0.5 / Math.max(...flank.map(([x]) => x)));
}

/** The flank's y where it first reaches `x`. */
export function heightAt(profile: EndProfile, x: number): number {
  const next = profile.findIndex((point) => point[0] >= x);
  const [from, to] = [profile[next - 1], profile[next]];
  return between(from, to, (x - from[0]) / (to[0] - from[0]))[1];
}

/** How far the rim stands beyond the apex, in fruit widths. */
export function dimpleDepth(profile: EndProfile): number {
  return Math.max(...profile.map(([, y]) => y));
}

/**
 * How far the apex stands beyond the ellipse that fits the flank between `from` and `to` widths off the axis,
 * in fruit widths. It is zero for any ellipse and negative for a blocky end.
 */
export function tipHeight(profile: EndProfile, from = 0.15, to = 0.4): number {
  const flank = times(11, (i): Point => {
    const x = from + ((to - from) * i) / 10;
    return [Math.sqrt(1 - (2 * x) ** 2) - 1, heightAt(profile, x)];
  });
  return -fitLine(flank).intercept;
}
