import type { Outline } from '../geometry/outline';
import type { Picture, Rgb } from '../picture/picture';
import type { ColourCorrection } from './correction';
import { type SkinColour, sampleInside, skinColourOf, skinOnly } from './skin';

export const SKIN_MAP_COLOURS: Record<SkinColour, Rgb> = {
  green: [40, 140, 70],
  yellow: [250, 225, 70],
  pink: [250, 160, 190],
  red: [165, 0, 30],
};

/** Paints each pixel of skin in the colour that it counts as. What is left out keeps its own. */
export function paintSkinMap(picture: Picture, outline: Outline, correction: ColourCorrection): void {
  for (const { at, hue } of skinOnly(sampleInside(picture, outline, correction, 1))) {
    picture.data.set(SKIN_MAP_COLOURS[skinColourOf(hue)], (Math.floor(at[1]) * picture.width + Math.floor(at[0])) * 4);
  }
}
