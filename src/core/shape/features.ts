import { least } from 'd3-array';
import { partBelow } from '../geometry/clip';
import { bounds, type Outline, scale } from '../geometry/outline';
import { DEGREE, times } from '../numbers';
import { ellipticFourier, normaliseOnFirstEllipse } from './elliptic-fourier';
import { dimpleDepth, type EndProfile, endProfile, heightAt, tipHeight } from './end-profile';

const HARMONICS = 10;
/** The distal outline is cut this many widths behind the apex, so that a fruit's length does not enter it. */
const DISTAL_DEPTH = 0.3;
const ANGLE_OFFSETS = [0.05, 0.1, 0.15, 0.2, 0.3];
const TIP_FLANKS = [
  [0.08, 0.25],
  [0.15, 0.4],
  [0.25, 0.45],
] as const;

const percent = (share: number) => Math.round(share * 100);

/** A stored forest lists these, and is refused by a release whose list differs. */
export const FEATURE_NAMES = [
  ...times(HARMONICS, (n) => [`b${n + 1}`, `c${n + 1}`]).flat(),
  ...ANGLE_OFFSETS.map((offset) => `angle${percent(offset)}`),
  ...TIP_FLANKS.map(([from]) => `tip${percent(from)}`),
  'dimple',
];

export const PAPER_FEATURE_NAMES = times(HARMONICS, (n) => [...'abcd'].map((letter) => `${letter}${n + 1}`)).flat();

/** The outline starts at the apex and mirrors about the axis, so the a and d terms are zero and are left out. */
function alignedDescriptors(profile: EndProfile): number[] {
  const whole = [...scale(profile, -1, 1), ...profile.toReversed()];
  return ellipticFourier(partBelow(whole, -DISTAL_DEPTH), HARMONICS).flatMap(([, b, c]) => [b, c]);
}

/** Lyco's description of a blossom end, from an outline in `uprightOutline` form. */
export function blossomEndFeatures(upright: Outline): number[] {
  return featuresOfProfile(endProfile(upright));
}

export function featuresOfProfile(profile: EndProfile): number[] {
  return [
    ...alignedDescriptors(profile),
    ...ANGLE_OFFSETS.map((offset) => 180 + (2 * Math.atan2(heightAt(profile, offset), offset)) / DEGREE),
    ...TIP_FLANKS.map(([from, to]) => tipHeight(profile, from, to)),
    dimpleDepth(profile),
  ];
}

/** The shape paper's recipe: ten normalised harmonics of the lowest third, from its top left as OpenCV traces it. */
export function paperFeatures(outline: Outline, distalShare = 1 / 3): number[] {
  const [, top, , height] = bounds(outline);
  const distal = partBelow(outline, top + (1 - distalShare) * height).toReversed();
  const first = distal.indexOf(least(distal, ([x, y]) => y + x * 1e-6) ?? distal[0]);
  const traced = [...distal.slice(first), ...distal.slice(0, first)];
  return normaliseOnFirstEllipse(ellipticFourier(traced, HARMONICS)).flat();
}
