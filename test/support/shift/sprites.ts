import sharp from 'sharp';
import { bounds } from '@/core/geometry/outline';
import { blankPicture, type Picture } from '@/core/picture/picture';
import { between, pick, type Random } from '@/core/random';
import { NOTES } from '@/core/shape/notes';
import { drawShape } from '@/simulator/fruit-shape';
import { type DrawnFruit, paintFruit, paintShadow } from '@/simulator/paint-fruit';

/** A picture whose alpha counts, with its colours multiplied by it. `span` is the size of the thing that it shows. */
export interface Sprite extends Picture {
  span: number;
  half?: Sprite;
}

export interface Placed {
  sprite: Sprite;
  x: number;
  y: number;
  /** Pixels of the full frame that the sprite's span covers. */
  size: number;
  turn: number;
  /** The true fruit in it, as offsets from its centre in shares of its size. */
  fruit?: { id: number; dx: number; dy: number }[];
}

export async function spriteOf(image: Buffer | string, longest = 220): Promise<Sprite> {
  const at = async (side: number): Promise<Sprite> => {
    const { data, info } = await sharp(image)
      .resize(side, side, { fit: 'inside' })
      .ensureAlpha()
      .raw()
      .toBuffer({ resolveWithObject: true });
    for (let i = 0; i < data.length; i += 4)
      for (let c = 0; c < 3; c++) data[i + c] = (data[i + c] * data[i + 3]) / 255;
    return { data, width: info.width, height: info.height, span: side };
  };
  return { ...(await at(longest)), half: await at(longest / 2) };
}

/** Painting on black gives the colours, and the difference from painting on white gives the cover. */
function cutOut(fruit: DrawnFruit, span: number): Sprite {
  const side = Math.round(1.4 * span);
  const placed: DrawnFruit = {
    ...fruit,
    centre: [side / 2, side / 2],
    widthPx: span / Math.max(1, bounds(fruit.shape.section)[3]),
  };
  const [dark, light] = [0, 255].map((level) => {
    const picture = blankPicture(side, side);
    picture.data.fill(level);
    paintShadow(picture, placed);
    paintFruit(picture, placed);
    return picture;
  });
  for (let at = 0; at < dark.data.length; at += 4) dark.data[at + 3] = 255 - (light.data[at + 1] - dark.data[at + 1]);
  return { ...dark, span };
}

export function drawnSprite(random: Random, maturity: number): Sprite {
  const shape = drawShape(random, pick(random, NOTES));
  const fruit: DrawnFruit = {
    shape,
    maturity,
    centre: [0, 0],
    widthPx: 0,
    blossomAngle: Math.PI / 2,
    presentation: 'whole',
    hasCalyx: true,
  };
  return { ...cutOut(fruit, 150), half: cutOut(fruit, 75) };
}

const HAND_COLOURS = ['#d9a184', '#8d5a3e', '#3f7fd0', '#e8c83a', '#2f3236', '#7a4fb0'];

/** A hand and forearm, with the palm in the middle and the arm running down. */
export function handSprite(random: Random, index: number): Promise<Sprite> {
  const colour = HAND_COLOURS[index % HAND_COLOURS.length];
  const fingers = [-60, -21, 19, 58]
    .map((x) => `M${x} 0L${x * between(random, 1, 1.5)} ${-between(random, 160, 200)}`)
    .join('');
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="1800" viewBox="-200 -900 400 1800">
    <linearGradient id="g"><stop stop-opacity=".25"/><stop offset=".4" stop-opacity="0"/><stop offset="1" stop-opacity=".3"/></linearGradient>
    <g fill="${colour}" stroke="${colour}" stroke-linecap="round"><path d="${fingers}M-60 50L-140 -40" stroke-width="36"/>
    <ellipse rx="88" ry="100"/><path d="M-58 60L-85 900H85L58 60"/></g><path d="M-58 60L-85 900H85L58 60" fill="url(#g)"/></svg>`;
  return spriteOf(Buffer.from(svg), 1800);
}

/** Lays a sprite over a picture that is `zoom` times the size of the full frame. */
export function stamp({ data, width, height }: Picture, placed: Placed, zoom: number): void {
  const sprite = (zoom < 1 && placed.sprite.half) || placed.sprite;
  const step = sprite.span / (placed.size * zoom);
  const [cos, sin, cx, cy] = [Math.cos(placed.turn), Math.sin(placed.turn), placed.x * zoom, placed.y * zoom];
  const reachX = (Math.abs(cos) * sprite.width + Math.abs(sin) * sprite.height) / 2 / step;
  const reachY = (Math.abs(sin) * sprite.width + Math.abs(cos) * sprite.height) / 2 / step;
  const [from, row] = [sprite.data, sprite.width * 4];
  for (let y = Math.max(0, Math.floor(cy - reachY)); y < Math.min(height, cy + reachY); y++) {
    for (let x = Math.max(0, Math.floor(cx - reachX)); x < Math.min(width, cx + reachX); x++) {
      const u = ((x + 0.5 - cx) * cos + (y + 0.5 - cy) * sin) * step + sprite.width / 2 - 0.5;
      const v = ((y + 0.5 - cy) * cos - (x + 0.5 - cx) * sin) * step + sprite.height / 2 - 0.5;
      if (u < 0 || v < 0 || u >= sprite.width - 1 || v >= sprite.height - 1) continue;
      const a = (v | 0) * row + (u | 0) * 4;
      if (!(from[a + 3] | from[a + row + 7])) continue;
      const fu = u - (u | 0);
      const fv = v - (v | 0);
      const w00 = (1 - fu) * (1 - fv);
      const w10 = fu * (1 - fv);
      const w01 = (1 - fu) * fv;
      const w11 = fu * fv;
      const kept =
        1 - (from[a + 3] * w00 + from[a + 7] * w10 + from[a + row + 3] * w01 + from[a + row + 7] * w11) / 255;
      for (let c = a, at = (y * width + x) * 4; c < a + 3; c++, at++) {
        data[at] = Math.min(
          255,
          data[at] * kept + from[c] * w00 + from[c + 4] * w10 + from[c + row] * w01 + from[c + row + 4] * w11 + 0.5,
        );
      }
    }
  }
}
