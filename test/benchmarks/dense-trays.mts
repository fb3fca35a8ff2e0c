/** Writes 1080p trays of 100 touching fruit, cut from the real bench photos, as a COCO set for `lyco evaluate`. */
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { boxAround } from '@/core/geometry/box';
import { times } from '@/core/numbers';
import { openNetworks } from '@/main/engine/vision/networks';
import { composeTray, placeInTray, realCutouts } from '../support/dense-tray';

const FRUIT = 100;
const PITCHES_PX = [40, 45, 50, 60, 70, 85, 100, 120].flatMap((pitch) => [pitch, pitch, pitch]);

const [folder = 'trays'] = process.argv.slice(2);
const cutouts = await realCutouts(await openNetworks('bench', 'cpu'));
await mkdir(folder, { recursive: true });
const images = PITCHES_PX.map((pitchPx, id) => ({ id, file_name: `${pitchPx}px-${id}.jpg` }));
for (const { id, file_name } of images) {
  await writeFile(path.join(folder, file_name), await composeTray(cutouts, FRUIT, PITCHES_PX[id], 100 + id));
}
const annotations = PITCHES_PX.flatMap((pitchPx, id) =>
  times(FRUIT, (i) => ({ image_id: id, category_id: 1, bbox: boxAround(placeInTray(i, FRUIT, pitchPx), pitchPx) })),
);
const categories = [{ id: 1, name: 'tomato' }];
await writeFile(path.join(folder, 'labels.json'), JSON.stringify({ images, annotations, categories }));
