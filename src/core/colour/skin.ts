import { polygonCentroid } from 'd3-polygon';
import { area, between, bounds, everyNth, type Outline, type Point } from '../geometry/outline';
import { spansAt } from '../geometry/spans';
import type { Measured } from '../measured';
import { mean, median } from '../numbers';
import type { Picture } from '../picture/picture';
import { type ColourCorrection, corrected } from './correction';
import { chromaOf, hueOf, type Lab, LINEAR, labOfLinear } from './lab';

export interface ColourTraits {
  lightness: number;
  a: number;
  b: number;
  hue: number;
  chroma: number;
  uniformity: number;
  greenShare: number;
  yellowShare: number;
  pinkShare: number;
  redShare: number;
  /** Missing unless it is known which end is the stem's. */
  greenShoulder?: number;
}

export const SKIN_COLOURS = ['green', 'yellow', 'pink', 'red'] as const;
export type SkinColour = (typeof SKIN_COLOURS)[number];

/** Lyco's own limits for one pixel, in degrees of hue. The published ones are for means over a whole fruit. */
export function skinColourOf(hue: number): SkinColour {
  if (hue < 50) return 'red';
  if (hue < 75) return 'pink';
  return hue < 105 ? 'yellow' : 'green';
}

export interface SkinSample {
  at: Point;
  lab: Lab;
  hue: number;
  chroma: number;
}

const SAMPLES = 600;
/** The rim is dark, and takes its colour from the bench. */
const INSIDE_RIM = 0.88;
/** Below this chroma a pixel's hue is noise. */
const WEAKEST_CHROMA = 4;
const FEWEST_SKIN_SHARE = 0.2;
const UNIFORM_WITHIN_HUE = 8;

/** The pixels inside the rim, `step` apart. */
export function sampleInside(
  { data, width, height }: Picture,
  outline: Outline,
  correction: ColourCorrection,
  step: number,
): SkinSample[] {
  const centre = polygonCentroid(outline);
  const inner = everyNth(outline, Math.ceil(outline.length / 64)).map((point) => between(centre, point, INSIDE_RIM));
  const [, top, , span] = bounds(inner);
  const samples: SkinSample[] = [];
  for (let y = Math.max(0, top) + step / 2; y < Math.min(height, top + span); y += step) {
    for (const [from, to] of spansAt(inner, y)) {
      for (let x = Math.max(0, from) + step / 2; x < Math.min(width, to); x += step) {
        const at = (Math.floor(y) * width + Math.floor(x)) * 4;
        const lab = labOfLinear(corrected(correction, [LINEAR[data[at]], LINEAR[data[at + 1]], LINEAR[data[at + 2]]]));
        samples.push({ at: [x, y], lab, hue: hueOf(lab), chroma: chromaOf(lab) });
      }
    }
  }
  return samples;
}

/** Leaves out glare, which is lighter and paler than the skin, and the calyx, which is much darker and greener. */
export function skinOnly(samples: SkinSample[]): SkinSample[] {
  const lightness = median(samples.map(({ lab }) => lab[0]));
  const usualChroma = median(samples.map(({ chroma }) => chroma));
  const usualHue = median(samples.map(({ hue }) => hue));
  return samples.filter(({ lab, hue, chroma }) => {
    const isGlare = lab[0] > lightness + 8 && chroma < 0.75 * usualChroma && hue < usualHue + 15;
    const isCalyx = lab[0] < lightness - 5 && chroma < 0.7 * usualChroma && hue > usualHue + 10;
    return !isGlare && !isCalyx && chroma > WEAKEST_CHROMA;
  });
}

function percentOf(skin: readonly SkinSample[], counts: (sample: SkinSample) => boolean): number {
  return (100 * skin.filter(counts).length) / skin.length;
}

function greenShoulderOf(skin: readonly SkinSample[], blossomAngle: number): number {
  const [cos, sin] = [Math.cos(blossomAngle), Math.sin(blossomAngle)];
  const along = skin.map(({ at }) => at[0] * cos + at[1] * sin);
  const [stem, blossom] = [Math.min(...along), Math.max(...along)];
  const green = (from: number, to: number) =>
    percentOf(
      skin.filter((_, i) => along[i] >= stem + from * (blossom - stem) && along[i] <= stem + to * (blossom - stem)),
      ({ hue }) => skinColourOf(hue) === 'green',
    );
  return Math.max(0, green(0, 1 / 3) - green(1 / 2, 1));
}

/** Medians over the visible skin, which a blemish does not move, and shares of it in percent. */
export function measureSkin(
  picture: Picture,
  outline: Outline,
  correction: ColourCorrection,
  blossomAngle?: number,
): Measured<ColourTraits> {
  const samples = sampleInside(
    picture,
    outline,
    correction,
    Math.max(1, INSIDE_RIM * Math.sqrt(area(outline) / SAMPLES)),
  );
  const skin = skinOnly(samples);
  if (skin.length <= FEWEST_SKIN_SHARE * samples.length) return { reason: 'no-skin' };
  const [lightness, a, b] = [0, 1, 2].map((channel) => median(skin.map(({ lab }) => lab[channel])));
  const hue = median(skin.map((sample) => sample.hue));
  const [greenShare, yellowShare, pinkShare, redShare] = SKIN_COLOURS.map((colour) =>
    percentOf(skin, (sample) => skinColourOf(sample.hue) === colour),
  );
  return {
    value: {
      ...{ lightness, a, b, hue, greenShare, yellowShare, pinkShare, redShare },
      chroma: median(skin.map(({ chroma }) => chroma)),
      uniformity: percentOf(skin, (sample) => Math.abs(sample.hue - hue) <= UNIFORM_WITHIN_HUE),
      greenShoulder: blossomAngle === undefined ? undefined : greenShoulderOf(skin, blossomAngle),
    },
  };
}

/** The two sides of a fruit that was turned over, as one. */
export function mergeViews(first: ColourTraits, second: ColourTraits): ColourTraits {
  const merged = { ...first };
  for (const id of Object.keys({ ...first, ...second }) as (keyof ColourTraits)[]) {
    const values = [first[id], second[id]].filter((value) => value !== undefined);
    if (values.length) merged[id] = mean(values);
  }
  return merged;
}
