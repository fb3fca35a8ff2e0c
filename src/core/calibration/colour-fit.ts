import { convertLabToRgb, convertRgbToLrgb } from 'culori/fn';
import card from '../../../resources/standards/colorchecker.json';
import { type ColourCorrection, corrected } from '../colour/correction';
import { chromaOf, deltaE, type Lab, labOfLinear } from '../colour/lab';
import { times } from '../numbers';
import type { Rgb } from '../picture/picture';
import { minimise, solveLinear } from './least-squares';

export const CARD_EDITIONS = ['after-2014', 'before-2014'] as const;
export type CardEdition = (typeof CARD_EDITIONS)[number];
export const PATCH_NAMES = card.names;

/** The card's patches in linear sRGB, adapted from D50 by Bradford's method. Cyan's red is below zero. */
export function referenceColours(edition: CardEdition): Rgb[] {
  return card[edition].map(([l, a, b]) => {
    const linear = convertRgbToLrgb(convertLabToRgb({ l, a, b }));
    return [linear.r, linear.g, linear.b];
  });
}

function errorOf(correction: ColourCorrection, seen: Rgb, reference: Rgb): number {
  return deltaE(labOfLinear(corrected(correction, seen)), labOfLinear(reference));
}

/** Lightness, chroma and hue differences weighted as in CIE94, which is close to ΔE00 and can be least-squared. */
function visibleDifferences([l, a, b]: Lab, reference: Lab): number[] {
  const chroma = chromaOf(reference);
  const [cos, sin] = [reference[1] / chroma, reference[2] / chroma];
  const [da, db] = [a - reference[1], b - reference[2]];
  return [l - reference[0], (da * cos + db * sin) / (1 + 0.045 * chroma), (db * cos - da * sin) / (1 + 0.015 * chroma)];
}

function correctionOf([power, ...entries]: number[]): ColourCorrection {
  return { power, matrix: times(3, (row) => entries.slice(4 * row, 4 * row + 4)) };
}

/** Starts from the plain least-squares matrix in linear light, and then minimises the error that an eye would see. */
export function fitCorrection(seen: readonly Rgb[], references: readonly Rgb[]): ColourCorrection {
  const plain = solveLinear(
    seen.map((rgb) => [...rgb, 1]),
    [...references],
  );
  const start = [1, ...times(3, (channel) => plain.map((row) => row[channel])).flat()];
  const labs = references.map(labOfLinear);
  const differencesOf = (parameters: number[]) => {
    const correction = correctionOf(parameters);
    return seen.flatMap((rgb, i) => visibleDifferences(labOfLinear(corrected(correction, rgb)), labs[i]));
  };
  return correctionOf(minimise(differencesOf, start));
}

/** Each patch's ΔE00 under a correction fitted without it, which is what a tomato can expect. */
export function leaveOneOutErrors(seen: readonly Rgb[], references: readonly Rgb[]): number[] {
  return seen.map((rgb, i) =>
    errorOf(fitCorrection(seen.toSpliced(i, 1), references.toSpliced(i, 1)), rgb, references[i]),
  );
}
