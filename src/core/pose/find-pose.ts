import { cyclic, type Outline } from '../geometry/outline';
import { radialProfile } from '../geometry/radial';
import { NO_STRETCH, type Stretch, stretchedAngle, unstretched } from '../geometry/stretch';
import type { Reason } from '../measured';
import { angleBetween, clamp, DEGREE, indexOfMax, peakOffset, times } from '../numbers';
import type { Picture } from '../picture/picture';
import { findMarks, type Mark, type Marks } from './marks';
import { CONVENTION_ANGLES, type Convention, type Pose, type Presentation } from './pose';
import { DIRECTION_STEP, DIRECTIONS, type Silhouette, silhouetteOf } from './silhouette';

interface Circumstances {
  convention: Convention;
  presentation: Presentation;
  /** Directions in which the fruit touches others. */
  contacts: readonly number[];
  stretch?: Stretch;
}

const HALF_TURN = DIRECTIONS / 2;
/** The convention fixes the end and lets the axis tilt this far. */
const MOST_TILT = 56 * DEGREE;
/** Contrasts at which a mark in the middle of a whole fruit is taken for a pole that faces the camera. */
const FAINT_POLE = 0.045;
const CLEAR_POLE = 0.12;
const STRONG_POLE = 0.2;
/** No fruit seen from its end is this long, and no fruit on its side is this much wider than long. */
const SURELY_SIDE_ON = 0.36;
const SURELY_ACROSS = -0.42;
/** Evidence runs from 0 to about 1 for each cue. Without a convention, an end needs this much more than the other. */
const CLEAR_EVIDENCE = 0.6;
const CLEAR_LEAD = 0.5;
/** With this lead for another direction, the fruit is believed and not the convention. */
const OVERRULING_LEAD = 0.75;

/** Rises from 0 at `from` to 1 at `to`. */
function ramp(value: number, from: number, to: number): number {
  return clamp((value - from) / (to - from), 0, 1);
}

function stemMarkEvidence({ scar, calyx }: Marks, direction: number): number {
  const mark = calyx.rim.contrast * 1.3 > scar.rim.contrast ? calyx.rim : scar.rim;
  const off = angleBetween(mark.angle + Math.PI, direction * DIRECTION_STEP) / (20 * DEGREE);
  return ramp(calyx.rim.contrast, 0.06, 0.22) * Math.exp(-(off ** 2) / 2);
}

/** A tip turns all at once. A pear's narrow neck turns further but evenly, and a stalk's stub leaves the end flat. */
function pointedness({ sharpBend, broadBend }: Silhouette, direction: number): number {
  const [sharp, broad] = [sharpBend[direction], broadBend[direction]];
  return ramp(sharp - broad / 2, 3, 12) * ramp(broad, 72, 62) * ramp(broad - sharp, -2, 6);
}

/** How strongly the fruit says that its blossom end points in each direction. */
function endEvidence(silhouette: Silhouette, marks: Marks, { presentation: how, contacts }: Circumstances): number[] {
  const { broadBend, elongation } = silhouette;
  return times(DIRECTIONS, (blossom) => {
    const stem = (blossom + HALF_TURN) % DIRECTIONS;
    // Only the stem end of a whole fruit shows a notch; on a cut one it may be a dimple. Long flanks are flat too.
    const flatness = broadBend[stem] - 25 * Math.min(0, elongation[stem]);
    const isDentedByNeighbour = contacts.some((angle) => offBy(stem, angle) < 20 * DEGREE);
    const notch = how === 'whole' && !isDentedByNeighbour ? ramp(flatness, 6, -6) : 0;
    // A corner on a fruit that is no longer than wide is as likely a lobe, seen from the end.
    const length = ramp(elongation[blossom], 0.02, 0.08);
    const point = length * pointedness(silhouette, blossom) * (1 - pointedness(silhouette, stem));
    return notch + point + (how === 'whole' ? stemMarkEvidence(marks, blossom) : 0);
  });
}

/** The axis is where the outline mirrors best, helped by the ends' evidence and by the length of a long fruit. */
function axisScores({ asymmetry, elongation }: Silhouette, evidence: number[]): number[] {
  return times(DIRECTIONS, (i) => evidence[i] + 0.9 * ramp(elongation[i], -0.1, 0.25) - asymmetry[i] / 0.04);
}

function offBy(direction: number, angle: number): number {
  return Math.abs(angleBetween(direction * DIRECTION_STEP, angle));
}

/** A calyx on the rim sends its sepals some way towards the middle. */
function isSepalOf(calyx: Mark, mark: Mark): boolean {
  const isBeside = Math.abs(angleBetween(calyx.angle, mark.angle)) < 40 * DEGREE && mark.reach > 0.4;
  return isBeside && calyx.reach > 0.65 && calyx.contrast > 0.6 * mark.contrast;
}

/** The less the outline says about the ends, the fainter the mark that is taken for a pole. */
function facesCamera(marks: Marks, { elongation }: Silhouette, evidence: number): boolean {
  if (Math.max(...elongation) > SURELY_SIDE_ON) return false;
  const middles = [marks.dot.middle, marks.scar.middle, marks.calyx.middle];
  const pole = Math.max(0, ...middles.filter((mark) => !isSepalOf(marks.calyx.rim, mark)).map((mark) => mark.contrast));
  // On speckled skin the rim has spots as strong, and then a faint one in the middle means nothing.
  const faintest = clamp(1.2 * marks.dot.rim.contrast, FAINT_POLE, CLEAR_POLE);
  return pole > faintest + (STRONG_POLE - faintest) * ramp(evidence, 0.2, 1);
}

/** The best allowed direction that is an axis of its own, and not the flank of a better one that is not allowed. */
function bestAxis(scores: number[], allowed: (direction: number) => boolean): number {
  const isPeak = (i: number) => scores[i] >= Math.max(cyclic(scores, i - 1), cyclic(scores, i + 1));
  const hasPeak = scores.some((_, i) => allowed(i) && isPeak(i));
  return indexOfMax(scores.map((score, i) => (allowed(i) && (isPeak(i) || !hasPeak) ? score : -Infinity)));
}

function isClear(blossom: number, scores: number[], evidence: number[]): boolean {
  const rivals = scores.filter((_, i) => offBy(i, blossom * DIRECTION_STEP) > MOST_TILT);
  return evidence[blossom] >= CLEAR_EVIDENCE && scores[blossom] - Math.max(...rivals) >= CLEAR_LEAD;
}

/** Finds the stem-to-blossom axis from symmetry, shoulders, tip, calyx and stem scar, and the bench's convention. */
export function findPose(picture: Picture, outline: Outline, circumstances: Circumstances): Pose {
  const { convention, presentation, stretch = NO_STRETCH } = circumstances;
  const radial = radialProfile(outline, DIRECTIONS);
  const silhouette = silhouetteOf(
    stretch === NO_STRETCH ? radial : radialProfile(unstretched(outline, stretch), DIRECTIONS),
  );
  const marks = findMarks(picture, outline, radial);
  const evidence = endEvidence(silhouette, marks, circumstances);
  const scores = axisScores(silhouette, evidence);
  const likeliest = indexOfMax(scores);
  const allowed = (i: number) => convention === 'auto' || offBy(i, CONVENTION_ANGLES[convention]) <= MOST_TILT;
  const blossom = bestAxis(scores, allowed);

  function findDoubt(): Reason | undefined {
    if (presentation === 'whole' && facesCamera(marks, silhouette, evidence[blossom])) return 'on-end';
    if (convention === 'auto') return isClear(blossom, scores, evidence) ? undefined : 'direction-unclear';
    const contradicted = scores[likeliest] - scores[blossom] > OVERRULING_LEAD && evidence[likeliest] >= CLEAR_EVIDENCE;
    return contradicted || silhouette.elongation[blossom] < SURELY_ACROSS ? 'against-convention' : undefined;
  }

  const doubt = findDoubt();
  // Its size must be taken across its own axis, and not across the one that it should have been laid on.
  const axis = doubt === 'against-convention' ? likeliest : blossom;
  const between = peakOffset(cyclic(scores, axis - 1), scores[axis], cyclic(scores, axis + 1));
  return { blossomAngle: stretchedAngle((axis + between) * DIRECTION_STEP, stretch), doubt };
}
