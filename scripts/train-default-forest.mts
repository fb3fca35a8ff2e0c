/** Trains models/shape/forest.json on drawn fruit, as the real networks outline them. */
import { writeFile } from 'node:fs/promises';
import sharp from 'sharp';
import { DEGREE, times } from '@/core/numbers';
import type { Picture, Rgb } from '@/core/picture/picture';
import { findPose } from '@/core/pose/find-pose';
import { between, pick, type Random, seededRandom } from '@/core/random';
import { blossomEndFeatures } from '@/core/shape/features';
import { fitNoteForest } from '@/core/shape/note-forest';
import { NOTES } from '@/core/shape/notes';
import { uprightOutline } from '@/core/shape/upright';
import { pictureOf } from '@/main/engine/photos/decode';
import { imageOf } from '@/main/engine/photos/encode';
import { DEFAULT_FOREST_FILE, serialiseForest } from '@/main/engine/shape/forest-file';
import { openNetworks } from '@/main/engine/vision/networks';
import { segment } from '@/main/engine/vision/segment';
import { drawShape, scoreOfDrawn, silhouetteOf } from '@/simulator/fruit-shape';
import type { DrawnFruit } from '@/simulator/paint-fruit';
import { paintTray } from '@/simulator/tray';

const FRUIT = 2500;
const SEED = 1;

function drawFruit(random: Random, index: number): { fruit: DrawnFruit; side: number } {
  const note = NOTES[index % NOTES.length];
  const shape = drawShape(random, note);
  const widthPx = Math.exp(between(random, Math.log(60), Math.log(300)));
  const presentation = random() < (note < 3 ? 0.75 : 0.4) ? 'cut' : 'whole';
  const side = Math.round(widthPx * 2.8);
  const blossomAngle = between(random, 65, 115) * DEGREE;
  const [maturity, hasCalyx] = [random(), presentation === 'whole' && random() < 0.5];
  return {
    side,
    fruit: { shape, widthPx, presentation, blossomAngle, maturity, hasCalyx, centre: [side / 2, side / 2] },
  };
}

async function photograph(random: Random, fruit: DrawnFruit, side: number): Promise<Picture> {
  const grey = pick(random, [25, 60, 120, 180, 210, 240]);
  const mat = times(3, () => grey + between(random, -12, 12)) as Rgb;
  const blurred = imageOf(paintTray([fruit], { width: side, height: side }, mat)).blur(between(random, 0.3, 1.6));
  return pictureOf(sharp(await blurred.jpeg({ quality: Math.round(between(random, 45, 95)) }).toBuffer()));
}

const networks = await openNetworks('bench', 'cpu');
const random = seededRandom(SEED);
const [rows, scores]: [number[][], number[]] = [[], []];
for (let index = 0; index < FRUIT; index++) {
  const { fruit, side } = drawFruit(random, index);
  const picture = await photograph(random, fruit, side);
  const found = await segment(networks, picture);
  if (found.length !== 1) continue;
  const { blossomAngle, doubt } = findPose(picture, found[0].outline, {
    convention: 'down',
    presentation: fruit.presentation,
    contacts: [],
  });
  if (doubt) continue;
  rows.push(blossomEndFeatures(uprightOutline(found[0].outline, blossomAngle)));
  // A whole fruit hides its dimple, so it is labelled by what it shows.
  scores.push(fruit.presentation === 'cut' ? fruit.shape.score : scoreOfDrawn(silhouetteOf(fruit.shape.section)));
}
const forest = fitNoteForest(rows, scores, SEED);
await writeFile(
  DEFAULT_FOREST_FILE,
  serialiseForest({ ...forest, labelledFruit: 0, drawnFruit: rows.length, lots: [] }),
);
console.log(`${rows.length} of ${FRUIT} drawn fruit used; out-of-bag accuracy ${forest.outOfBagAccuracy.toFixed(3)}`);
