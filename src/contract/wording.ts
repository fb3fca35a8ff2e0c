import type { Ripeness } from '@/core/colour/ripeness';
import type { Flag } from '@/core/grading/fruit';
import { aspectsWith, type Conformity, verdictOf } from '@/core/grading/specification';
import type { CalibrationSummary, RecordedCheck } from './calibration';

/** What each flag tells the operator, on the screen and on the command line. */
export const FLAG_ADVICE: Record<Flag, string> = {
  'cut-off': 'Cut off: move it into view',
  covered: 'A hand hid part of it',
  'no-scale': 'No scale is set',
  'no-height': 'No size: calibrate the camera’s height',
  'beyond-mat': 'No size: beyond where the mat was laid',
  'camera-moved': 'The camera has moved: calibrate again',
  'light-changed': 'The light has changed: show the colour card again',
  'marks-hidden': 'No reference mark is where it was: uncover one, or calibrate again',
  'check-failed': 'The daily check failed: repeat it, or calibrate again',
  'no-own-colours': 'No ripeness: teach this variety’s colours',
  'no-skin': 'Colour unreadable: check the light',
  'too-small': 'Too small: bring the camera closer',
  'on-end': 'Turn on its side',
  'direction-unclear': 'Which end? Set the blossom end',
  'against-convention': 'Lies the wrong way: turn it round',
  'tip-touching': 'Tip touches: move it apart',
  touching: 'Touches another fruit',
  'hidden-dimple': 'Flat, or a hidden dimple: cut to tell',
};

export const UNTAUGHT_FOREST = 'The shape forest has seen no breeder’s labels: it learnt from drawn fruit only.';

/** They differ in lightness as well as hue, and always stand beside a word. */
export const RIPENESS_COLOURS: Record<Ripeness, string> = {
  unripe: '#8fbf5a',
  'half-ripe': '#f0b03f',
  ripe: '#d2412f',
};

/** "accepted", "rejected: size, shape" or "not measurable: shape". */
export function describeConformity(conformity: Conformity): string {
  const verdict = verdictOf(conformity);
  if (verdict === 'accepted') return verdict;
  return `${verdict.replace('-', ' ')}: ${aspectsWith(conformity, verdict === 'rejected' ? 'off' : 'unmeasured').join(', ')}`;
}

function describeScale({ by, errorMm, coverage }: NonNullable<CalibrationSummary['scale']>): string {
  if (by !== 'mat')
    return by === 'scan'
      ? 'Scale from the scan’s resolution.'
      : 'Scale from a ruler. Tilt and lens distortion are not corrected.';
  const advice = coverage < 0.9 ? ' Add the mat in the corners to measure there.' : '';
  return `Scale from the mat, to ${errorMm?.toFixed(2)} mm, over ${Math.round(100 * coverage)}% of the way to the corners.${advice}`;
}

export function describeCalibration({ scale, hasFlatField, marks, colour }: CalibrationSummary) {
  const noHeight = scale?.by === 'scan' ? 'A scan needs no height.' : 'No camera height, so sizes are not measured.';
  const watch = marks
    ? `Reference marks watched: ${marks}.`
    : 'With no reference marks, a moved camera or changed light goes unnoticed.';
  const noCard = colour ? 'White balance only: colour is uncalibrated.' : 'Colour is uncalibrated.';
  return {
    scale: scale ? describeScale(scale) : 'No scale.',
    height: scale?.heightMm ? `Camera ${Math.round(scale.heightMm)} mm above the bench.` : noHeight,
    bench: `${hasFlatField ? 'Uneven light is corrected.' : 'Uneven light is not corrected.'} ${watch}`,
    colour: colour?.error
      ? `Colour from the card: leave-one-out ΔE00 ${colour.error.mean.toFixed(1)}, worst ${colour.error.worst.toFixed(1)}.`
      : noCard,
  };
}

export function describeCheck({ place, trueMm, measuredMm, passed }: RecordedCheck): string {
  return `${passed ? 'Passed' : 'Failed'} in the ${place}: ${trueMm} mm read as ${measuredMm.toFixed(1)} mm.`;
}
