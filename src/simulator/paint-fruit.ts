import { growBox } from '@/core/geometry/box';
import { bounds, type Outline, type Point, rotate, scale, translate } from '@/core/geometry/outline';
import { radialProfile, radiusAt } from '@/core/geometry/radial';
import { clamp, interpolate, times } from '@/core/numbers';
import type { Picture, Rgb } from '@/core/picture/picture';
import type { Presentation } from '@/core/pose/pose';
import { type FruitShape, silhouetteOf } from './fruit-shape';

/** A drawn fruit, with the truth about it. */
export interface DrawnFruit {
  shape: FruitShape;
  centre: Point;
  widthPx: number;
  blossomAngle: number;
  /** From 0, green, to 1, red. */
  maturity: number;
  presentation: Presentation;
  hasCalyx: boolean;
}

const SKIN_BY_MATURITY: [number, Rgb][] = [
  [0, [128, 160, 58]],
  [0.3, [184, 176, 58]],
  [0.5, [228, 142, 44]],
  [0.75, [222, 82, 38]],
  [1, [200, 38, 32]],
];
const SKIN_KNOTS = times(3, (c) => SKIN_BY_MATURITY.map(([maturity, rgb]) => [maturity, rgb[c]] as const));
const CALYX: Rgb = [58, 84, 30];
const SEED: Rgb = [214, 176, 92];

function mix(from: Rgb, to: Rgb, share: number): Rgb {
  return [
    from[0] + (to[0] - from[0]) * share,
    from[1] + (to[1] - from[1]) * share,
    from[2] + (to[2] - from[2]) * share,
  ];
}

function shade([red, green, blue]: Rgb, factor: number): Rgb {
  return [red * factor, green * factor, blue * factor];
}

function skinColour(maturity: number): Rgb {
  return [
    interpolate(SKIN_KNOTS[0], maturity),
    interpolate(SKIN_KNOTS[1], maturity),
    interpolate(SKIN_KNOTS[2], maturity),
  ];
}

export function trueOutline({ shape, presentation, widthPx, blossomAngle, centre }: DrawnFruit): Outline {
  const upright = presentation === 'cut' ? shape.section : silhouetteOf(shape.section);
  return translate(rotate(scale(upright, widthPx), blossomAngle - Math.PI / 2), ...centre);
}

/** A glossy ball, lit from the top left. `x` and `y` are on the unit disc. */
function wholeSkin(skin: Rgb, x: number, y: number): Rgb {
  const facing = Math.sqrt(Math.max(0, 1 - x * x - y * y));
  const glare = Math.exp(-((x + 0.3) ** 2 + (y + 0.36) ** 2) / 0.018);
  return mix(shade(skin, 0.62 + 0.4 * facing - 0.1 * (x + y)), [255, 250, 244], 0.8 * glare);
}

/** A wall, a core, and two locules with seeds. `across` and `along` are in fruit widths. */
function cutFace(skin: Rgb, reach: number, across: number, along: number): Rgb {
  const flesh = mix(skin, [244, 190, 160], 0.2);
  const locule = clamp(Math.min((0.72 - reach) * 25, (Math.abs(across) - 0.07) * 40), 0, 1);
  const seed = clamp((Math.sin(across * 52 + along * 9) * Math.sin(along * 44) - 0.6) * 6, 0, 1);
  return mix(mix(flesh, skin, clamp((reach - 0.9) * 10, 0, 1)), mix(shade(skin, 0.62), SEED, seed), locule);
}

/** Five sepals round the stem, seen from the side. */
function calyxCover(across: number, belowStem: number): number {
  const spread = Math.sqrt(across ** 2 + (belowStem * 1.5) ** 2);
  if (spread > 0.3) return 0;
  const sepal = 0.1 + 0.17 * Math.abs(Math.cos(2.5 * Math.atan2(across, belowStem))) ** 6;
  return clamp(((belowStem < 0 ? 0.07 : sepal) - spread) * 120, 0, 1);
}

function blend({ data, width }: Picture, x: number, y: number, colour: Rgb, cover: number): void {
  for (let c = 0, at = (y * width + x) * 4; c < 3; c++, at++) {
    data[at] = clamp(data[at] + (colour[c] - data[at]) * cover + 0.5, 0, 255);
  }
}

/** Visits the pixels near an outline, each with its angle and distance from the centre and the outline's radius there. */
function aroundOutline(
  picture: Picture,
  outline: Outline,
  margin: number,
  visit: (x: number, y: number, angle: number, distance: number, radius: number) => void,
): void {
  const radial = radialProfile(outline, 720);
  const [left, top, width, height] = growBox(bounds(outline), margin);
  for (let y = Math.max(0, Math.floor(top)); y < Math.min(picture.height, top + height); y++) {
    for (let x = Math.max(0, Math.floor(left)); x < Math.min(picture.width, left + width); x++) {
      const [dx, dy] = [x + 0.5 - radial.centre[0], y + 0.5 - radial.centre[1]];
      const angle = Math.atan2(dy, dx);
      visit(x, y, angle, Math.sqrt(dx * dx + dy * dy), radiusAt(radial, angle));
    }
  }
}

export function paintShadow(picture: Picture, fruit: DrawnFruit): void {
  const softness = 0.1 * fruit.widthPx;
  const offset = (fruit.presentation === 'cut' ? 0.02 : 0.05) * fruit.widthPx;
  aroundOutline(picture, translate(trueOutline(fruit), offset, offset), softness, (x, y, _angle, distance, radius) => {
    blend(picture, x, y, [20, 18, 18], 0.4 * clamp((radius + softness - distance) / (2 * softness), 0, 1) ** 1.5);
  });
}

export function paintFruit(picture: Picture, fruit: DrawnFruit): void {
  const [cos, sin] = [Math.cos(fruit.blossomAngle), Math.sin(fruit.blossomAngle)];
  const stem = fruit.shape.section[(fruit.shape.section.length * 3) / 4][1] + 0.05;
  // Colour breaks at the blossom end first.
  const [atStem, atBlossom] = [skinColour(fruit.maturity - 0.06), skinColour(fruit.maturity + 0.06)];
  aroundOutline(picture, trueOutline(fruit), 0.05 * fruit.widthPx, (x, y, angle, distance, radius) => {
    const [dx, dy] = [(x + 0.5 - fruit.centre[0]) / fruit.widthPx, (y + 0.5 - fruit.centre[1]) / fruit.widthPx];
    const [along, across] = [dx * cos + dy * sin, dx * sin - dy * cos];
    const cover = clamp(radius - distance + 0.5, 0, 1);
    if (cover > 0) {
      const reach = Math.min(1, distance / radius);
      const skin = mix(atStem, atBlossom, clamp(along + 0.5, 0, 1));
      const colour =
        fruit.presentation === 'cut'
          ? cutFace(skin, reach, across, along)
          : wholeSkin(skin, reach * Math.cos(angle), reach * Math.sin(angle));
      blend(picture, x, y, colour, cover);
    }
    if (fruit.hasCalyx) blend(picture, x, y, CALYX, calyxCover(across, along - stem));
  });
}
