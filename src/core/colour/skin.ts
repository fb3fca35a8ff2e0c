import { polygonCentroid } from 'd3-polygon';
import { area, between, bounds, everyNth, type Outline } from '../geometry/outline';
import { spansAt } from '../geometry/spans';
import type { Measured } from '../measured';
import { median } from '../numbers';
import type { Picture } from '../picture/picture';
import { chromaOf, hueOf, type Lab, LINEAR, labOfLinear } from './lab';

export interface ColourTraits {
  lightness: number;
  a: number;
  b: number;
  hue: number;
  chroma: number;
}

const SAMPLES = 600;
/** The rim is dark, and takes its colour from the bench. */
const INSIDE_RIM = 0.88;
/** Below this chroma a pixel's hue is noise. */
const WEAKEST_CHROMA = 4;
const FEWEST_SKIN_SHARE = 0.2;

function sampleInside({ data, width, height }: Picture, outline: Outline): Lab[] {
  const centre = polygonCentroid(outline);
  const inner = everyNth(outline, Math.ceil(outline.length / 64)).map((point) => between(centre, point, INSIDE_RIM));
  const step = Math.max(1, Math.sqrt(area(inner) / SAMPLES));
  const [, top, , span] = bounds(inner);
  const samples: Lab[] = [];
  for (let y = Math.max(0, top) + step / 2; y < Math.min(height, top + span); y += step) {
    for (const [from, to] of spansAt(inner, y)) {
      for (let x = Math.max(0, from) + step / 2; x < Math.min(width, to); x += step) {
        const at = (Math.floor(y) * width + Math.floor(x)) * 4;
        samples.push(labOfLinear([LINEAR[data[at]], LINEAR[data[at + 1]], LINEAR[data[at + 2]]]));
      }
    }
  }
  return samples;
}

/** Leaves out glare, which is lighter and paler than the skin, and the calyx, which is darker and greener. */
function skinOnly(samples: Lab[]): Lab[] {
  const lightness = median(samples.map((lab) => lab[0]));
  const chroma = median(samples.map(chromaOf));
  const hue = median(samples.map(hueOf));
  return samples.filter((lab) => {
    const isGlare = lab[0] > lightness + 8 && chromaOf(lab) < 0.75 * chroma;
    const isCalyx = lab[0] < lightness && chromaOf(lab) < 0.6 * chroma && hueOf(lab) > hue + 10;
    return !isGlare && !isCalyx && chromaOf(lab) > WEAKEST_CHROMA;
  });
}

/** Medians over the visible skin, which a blemish does not move. */
export function measureSkin(picture: Picture, outline: Outline): Measured<ColourTraits> {
  const samples = sampleInside(picture, outline);
  const skin = skinOnly(samples);
  if (skin.length <= FEWEST_SKIN_SHARE * samples.length) return { reason: 'no-skin' };
  const [lightness, a, b] = [0, 1, 2].map((channel) => median(skin.map((lab) => lab[channel])));
  return { value: { lightness, a, b, hue: median(skin.map(hueOf)), chroma: median(skin.map(chromaOf)) } };
}
