import sharp, { type Sharp } from 'sharp';
import { expect, it } from 'vitest';
import { type Box, scaleBox } from '@/core/geometry/box';
import { bounds } from '@/core/geometry/outline';
import { pictureFault } from '@/core/picture/quality';
import { seededRandom } from '@/core/random';
import { imageOf } from '@/main/engine/photos/encode';
import { trueOutline } from '@/simulator/paint-fruit';
import { layTray, paintTray } from '@/simulator/tray';
import { BENCH, benchFile, benchLabels } from '../support/photos';

async function faultOf(image: Sharp, fruit: Box[] = []) {
  const { data, info } = await image.ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return pictureFault({ data, width: info.width, height: info.height }, fruit);
}

const fruits = layTray(seededRandom(3));
const boxes = fruits.map((fruit) => scaleBox(bounds(trueOutline(fruit)), 0.5));
const tray = (mat?: [number, number, number], laid = fruits) => imageOf(paintTray(laid, undefined, mat)).resize(640);
const [x, y] = fruits[0].centre;
const lamp = Buffer.from(
  `<svg width="640" height="360"><circle cx="${x / 2}" cy="${y / 2}" r="18" fill="#fff"/></svg>`,
);

it.each([
  ['a clean tray', () => tray(), undefined],
  ['a black bench', () => tray([8, 8, 8]), undefined],
  ['a white bench', () => tray([255, 255, 255]), undefined],
  ['an empty bench', () => tray(undefined, []), undefined],
  ['the light off', () => tray().linear(0.15, 0), 'dark'],
  ['a smeared lens', () => tray().blur(4), 'blur'],
  ['a lamp’s reflection', () => tray().composite([{ input: lamp }]), 'glare'],
])('names the fault of %s', async (_name, image, fault) => {
  expect(await faultOf(image(), boxes)).toBe(fault);
});

it.skipIf(!BENCH)(
  'finds next to no fault with real bench photos, and nearly always does once they are spoilt',
  async () => {
    const photos = benchLabels().filter((_, i) => i % 4 === 0);
    const share = async (spoil: (image: Sharp) => Sharp, fault?: string) => {
      const faults = await Promise.all(
        photos.map(({ file_name }) =>
          faultOf(spoil(sharp(benchFile(file_name)).resize(640, 640, { fit: 'inside', withoutEnlargement: true }))),
        ),
      );
      return faults.filter((each) => each === fault).length / photos.length;
    };
    const shares = [
      await share((image) => image),
      await share((image) => image.blur(5), 'blur'),
      await share((image) => image.linear(0.15, 0), 'dark'),
    ];
    console.log(
      `Of ${photos.length} photos: passed, named blurred, named dark: ${shares.map((each) => each.toFixed(3)).join(', ')}`,
    );
    expect(Math.min(...shares)).toBeGreaterThan(0.95);
  },
);
