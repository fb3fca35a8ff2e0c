import { randomLcg, randomNormal } from 'd3-random';
import sharp from 'sharp';
import type { Degradation } from '@/contract/calls/models';
import { times } from '@/core/numbers';
import { resize, sizeWithin } from '@/core/picture/crop';
import { longerSideOf, type Picture } from '@/core/picture/picture';

const NOISE_LEVELS = 15;
/** A prime, so that the noise does not repeat from row to row. */
const NOISE_SAMPLES = 100_003;
const BLUR_SHARE = 1 / 400;
const SMALL_SIDE_PX = 320;

async function blurred(picture: Picture): Promise<Picture> {
  const image = sharp(picture.data, { raw: { width: picture.width, height: picture.height, channels: 4 } });
  return {
    ...picture,
    data: await image
      .blur(Math.max(0.3, longerSideOf(picture) * BLUR_SHARE))
      .raw()
      .toBuffer(),
  };
}

function withEachLevel(picture: Picture, change: (level: number, at: number) => number): Picture {
  const levels = new Uint8ClampedArray(picture.data);
  for (let at = 0; at < levels.length; at++) if (at % 4 < 3) levels[at] = change(levels[at], at);
  return { ...picture, data: new Uint8Array(levels.buffer) };
}

const withGains = (gains: number[]) => (picture: Picture) =>
  withEachLevel(picture, (level, at) => level * gains[at % 4]);

const noise = times(NOISE_SAMPLES, randomNormal.source(randomLcg(1))(0, NOISE_LEVELS));

/** What a poor camera or a poor lamp would make of a photo. */
export const DEGRADE: Record<Degradation, (picture: Picture) => Picture | Promise<Picture>> = {
  dark: withGains([0.4, 0.4, 0.4]),
  warm: withGains([1.15, 1, 0.7]),
  cool: withGains([0.75, 1, 1.2]),
  blurred,
  noisy: (picture) => withEachLevel(picture, (level, at) => level + noise[at % NOISE_SAMPLES]),
  small: (picture) => resize(picture, sizeWithin(picture, Math.min(SMALL_SIDE_PX, longerSideOf(picture)))),
};
