import sharp, { type OverlayOptions } from 'sharp';
import { between, pick, seededRandom } from '@/core/random';
import { imageOf } from '@/main/engine/photos/encode';
import { readPhoto } from '@/main/engine/photos/photo-files';
import type { Networks } from '@/main/engine/vision/networks';
import { segment } from '@/main/engine/vision/segment';
import { benchFile, benchLabels } from './photos';

const SOURCES = ['nayvilla', 'swayam', 'ramzdhani', 'pmalfa'];

/** Real single fruit, cut out along their outlines. */
export async function realCutouts(networks: Networks): Promise<Buffer[]> {
  const cutouts: Buffer[] = [];
  for (const { file_name } of benchLabels().filter(({ source }, i) => SOURCES.includes(source) && i % 3 === 0)) {
    const { picture } = await readPhoto(benchFile(file_name));
    const [{ outline, box }] = await segment(networks, picture);
    const [left, top, width, height] = box.map(Math.round);
    if (Math.min(left, top, picture.width - left - width, picture.height - top - height) < 3) continue;
    const mask = `<svg width="${width}" height="${height}" viewBox="${left} ${top} ${width} ${height}"><polygon points="${outline.join(' ')}"/></svg>`;
    const cut = await imageOf(picture).extract({ left, top, width, height }).png().toBuffer();
    cutouts.push(
      await sharp(cut)
        .composite([{ input: Buffer.from(mask), blend: 'dest-in' }])
        .png()
        .toBuffer(),
    );
  }
  return cutouts;
}

export function placeInTray(index: number, count: number, pitchPx: number): [number, number] {
  const columns = Math.ceil(Math.sqrt(count * 1.5));
  const row = Math.floor(index / columns);
  return [120 + ((index % columns) + 0.5 + (row % 2) / 2) * pitchPx, 60 + (row * 0.87 + 0.5) * pitchPx];
}

/** A 1080p JPEG of fruit packed in a honeycomb, each a little wider than its place so that neighbours touch. */
export async function composeTray(cutouts: Buffer[], count: number, pitchPx: number, seed: number): Promise<Buffer> {
  const random = seededRandom(seed);
  const layers: OverlayOptions[] = [];
  for (let i = 0; i < count; i++) {
    const size = Math.round(pitchPx * between(random, 1, 1.08));
    const input = await sharp(pick(random, cutouts))
      .rotate(pick(random, [0, 90, 180, 270]))
      .resize(size, size, { fit: 'fill' })
      .toBuffer();
    const [x, y] = placeInTray(i, count, pitchPx);
    layers.push({ input, left: Math.round(x - size / 2), top: Math.round(y - size / 2) });
  }
  const background = pick(random, ['#d8d8d4', '#35383c', '#8d9094']);
  return sharp({ create: { width: 1920, height: 1080, channels: 3, background } })
    .composite(layers)
    .jpeg({ quality: 88 })
    .toBuffer();
}
