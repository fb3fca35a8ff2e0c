import { type ColourCorrection, NO_CORRECTION, withGain } from '../colour/correction';
import { deltaE, LINEAR, labOfLinear } from '../colour/lab';
import type { Point } from '../geometry/outline';
import { indexOfMax, mean, times } from '../numbers';
import type { Picture, Rgb } from '../picture/picture';
import { type CardEdition, fitCorrection, leaveOneOutErrors, PATCH_NAMES, referenceColours } from './colour-fit';
import { ringAround } from './dots';
import { BRIGHTEST_USABLE, type FlatField, flatGain, linearAt, medianColour } from './empty-bench';
import { type CardPlace, cardAtCorners, findCard } from './find-card';
import { Refusal } from './refusal';

export interface ColourCalibration {
  correction: ColourCorrection;
  /** Leave-one-out ΔE00 over the card. Null for a grey patch, which balances white and no more. */
  error: { mean: number; worst: number } | null;
}

const SAMPLES_ACROSS = 12;
const SAMPLED_SHARE = 0.5;
const MOST_UNEVEN = 7;
const WORST_PATCH_ERROR = 16;
const WORST_MEAN_ERROR = 6;

function evened(picture: Picture, field: FlatField | null, at: Point, colour: Rgb): Rgb {
  const gain = flatGain(field, picture, at);
  return colour.map((value, channel) => value * gain[channel]) as Rgb;
}

function refuseIfClipped(colour: Rgb, what: string): void {
  if (Math.max(...colour) > LINEAR[BRIGHTEST_USABLE + 3])
    throw new Refusal(`The ${what} is overexposed. Lower the exposure or the light.`);
}

function readPatch(picture: Picture, place: CardPlace, patch: number): Rgb {
  const offset = (i: number) => (i / (SAMPLES_ACROSS - 1) - 0.5) * SAMPLED_SHARE;
  const rows = times(SAMPLES_ACROSS, (y) =>
    times(SAMPLES_ACROSS, (x) => linearAt(picture, place(patch, offset(x), offset(y)))),
  );
  const colour = medianColour(rows.flat());
  refuseIfClipped(colour, `card’s ${PATCH_NAMES[patch]} patch`);
  // Ninths of the patch, so that noise averages out and a fingertip or a highlight does not.
  const third = SAMPLES_ACROSS / 3;
  const ninths = times(9, (i) =>
    rows
      .slice((i % 3) * third, ((i % 3) + 1) * third)
      .flatMap((row) => row.slice(Math.floor(i / 3) * third, (Math.floor(i / 3) + 1) * third)),
  );
  if (ninths.some((ninth) => deltaE(labOfLinear(medianColour(ninth)), labOfLinear(colour)) > MOST_UNEVEN)) {
    throw new Refusal(`The card’s ${PATCH_NAMES[patch]} patch is uneven: it is partly covered, or has glare on it.`);
  }
  return colour;
}

export function calibrateOnCard(
  picture: Picture,
  field: FlatField | null,
  edition: CardEdition,
  corners?: Point[],
): ColourCalibration {
  const place = corners ? cardAtCorners(picture, corners) : findCard(picture);
  if (!place)
    throw new Refusal('The colour card was not found. Uncover all of it, or point out its four corner patches.');
  const seen = PATCH_NAMES.map((_, patch) => evened(picture, field, place(patch), readPatch(picture, place, patch)));
  const references = referenceColours(edition);
  const errors = leaveOneOutErrors(seen, references);
  const error = { mean: mean(errors), worst: Math.max(...errors) };
  if (error.worst > WORST_PATCH_ERROR || error.mean > WORST_MEAN_ERROR) {
    const worst = `${PATCH_NAMES[indexOfMax(errors)]} is off by ΔE00 ${error.worst.toFixed(0)}`;
    throw new Refusal(`The card’s colours do not fit: ${worst}. Part of it is covered, shaded or has glare on it.`);
  }
  return { correction: fitCorrection(seen, references), error };
}

export function balanceOnGrey(picture: Picture, field: FlatField | null, at: Point): ColourCalibration {
  const seen = medianColour(
    [2, 4, 6].flatMap((radius) => ringAround(at, radius)).map((point) => linearAt(picture, point)),
  );
  refuseIfClipped(seen, 'grey patch');
  const grey = evened(picture, field, at, seen);
  if (Math.min(...grey) < LINEAR[30] || Math.max(...grey) > 3 * Math.min(...grey)) {
    throw new Refusal('That spot is too dark or too coloured to be a grey patch.');
  }
  return { correction: withGain(NO_CORRECTION, grey.map((value) => grey[1] / value) as Rgb), error: null };
}
