/** Times Lyco beside its peers, in one run. docs/performance.md has the method. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import sharp from 'sharp';
import { unpackFrame } from '@/contract/live';
import { fitClassForest, predictRows } from '@/core/learning/forest';
import { indexOfMax, mean, median, times } from '@/core/numbers';
import { pick, seededRandom } from '@/core/random';
import { blossomEndFeatures, paperFeatures } from '@/core/shape/features';
import { fitNoteForest } from '@/core/shape/note-forest';
import { NOTES } from '@/core/shape/notes';
import { uprightOutline } from '@/core/shape/upright';
import { textTable } from '@/main/cli/text-table';
import { CameraBench } from '@/main/engine/live/camera-bench';
import { readPhoto } from '@/main/engine/photos/photo-files';
import { drawShape } from '@/simulator/fruit-shape';
import { composeTray, realCutouts } from '../support/dense-tray';
import { lyco, scratchFolder } from '../support/lyco';
import { openGrader } from '../support/real-fruit';
import { film } from '../support/shift/camera';
import { swayingTray } from '../support/shift/loops';
import { Cast, TICK_MS } from '../support/shift/moves';

const REPEATS = 9;
const TRAYS = 5;
const FOLDER_PHOTOS = 60;
const folder = scratchFolder();

async function medianMs(work: () => unknown, repeats = REPEATS): Promise<number> {
  const durations: number[] = [];
  for (let i = 0; i < repeats + 2; i++) {
    const start = performance.now();
    await work();
    durations.push(performance.now() - start);
  }
  return median(durations.slice(2));
}

async function timeForest() {
  const random = seededRandom(1);
  const notes = times(2000, () => pick(random, NOTES));
  const outlines = notes.map((note) => uprightOutline(drawShape(random, note).section, Math.PI / 2));
  const [features, classes] = [outlines.map((outline) => paperFeatures(outline)), notes.map((note) => note - 1)];
  const data = {
    rows: features.slice(0, 1000),
    labels: classes.slice(0, 1000),
    tests: features.slice(1000),
    truth: classes.slice(1000),
  };
  writeFileSync(path.join(folder, 'forest.json'), JSON.stringify(data));
  const fit = () => fitClassForest(data.rows, data.labels, NOTES.length, { seed: 1 }).forest;
  const forest = fit();
  const predict = () => predictRows(forest, data.tests).map(indexOfMax);
  return {
    fitMs: await medianMs(fit),
    predictMs: await medianMs(predict),
    accuracy: mean(predict().map((label, i) => Number(label === data.truth[i]))),
    teachMs: await medianMs(() =>
      fitNoteForest(outlines.slice(0, 1000).map(blossomEndFeatures), notes.slice(0, 1000), 1),
    ),
  };
}

const grader = await openGrader();
const cutouts = await realCutouts(grader.networks);

async function timeFrames() {
  const frames = [];
  for (const [count, pitchPx] of [
    [1, 300],
    [12, 240],
    [100, 80],
  ]) {
    // Several trays, since whether the finer searches are needed varies from one to the next.
    const trays = [];
    for (let seed = 0; seed < TRAYS; seed++) {
      const file = path.join(folder, `${count}-${seed}.jpg`);
      writeFileSync(file, await composeTray(cutouts, count, pitchPx, 200 + seed));
      const { picture } = await readPhoto(file);
      const grade = () => grader.grade(picture, { convention: 'down', presentation: 'whole', mmPerPx: 0.3 });
      trays.push({ file, outlines: (await grade()).map(({ outline }) => outline), ms: await medianMs(grade) });
    }
    frames.push({ ...trays[0], count, ms: mean(trays.map(({ ms }) => ms)) });
  }
  writeFileSync(path.join(folder, 'frames.json'), JSON.stringify(frames));
  return frames;
}

/** From a frame's bytes to its tracks, with every fruit known and moving. */
async function timeTracking(): Promise<number> {
  const clip = swayingTray(await Cast.of(seededRandom(8))).map((things) => film(things, 0.5, 0).bytes);
  const bench = new CameraBench(grader);
  let tick = 0;
  return medianMs(() => bench.see({ ...unpackFrame(clip[tick++ % clip.length]), atMs: tick * TICK_MS }), 300);
}

/** The same twelve fruit, enlarged to twelve megapixels. */
async function timeFolder({ file, outlines }: { file: string; outlines: number[][][] }): Promise<number> {
  const [photos, zoom] = [path.join(folder, 'photos'), 3000 / 1080];
  mkdirSync(photos);
  const jpeg = await sharp(file).resize(4000, 3000, { position: 'left' }).jpeg({ quality: 93 }).toBuffer();
  for (let i = 0; i < FOLDER_PHOTOS; i++) writeFileSync(path.join(photos, `${i}.jpg`), jpeg);
  const enlarged = outlines.map((outline) => outline.map(([x, y]) => [x * zoom, y * zoom]));
  writeFileSync(
    path.join(folder, 'large.json'),
    JSON.stringify({ file: path.join(photos, '0.jpg'), outlines: enlarged }),
  );
  const start = performance.now();
  lyco(['grade', '--json', photos]);
  return (performance.now() - start) / FOLDER_PHOTOS;
}

const [forest, frames, trackingMs] = [await timeForest(), await timeFrames(), await timeTracking()];
const [commandMs, photoMs] = [await medianMs(() => lyco(['grade', frames[1].file])), await timeFolder(frames[1])];
const printed = execFileSync(process.env.LYCO_PYTHON ?? 'python3', ['test/benchmarks/peers.py', folder], {
  encoding: 'utf8',
});
const peer = JSON.parse(printed.trim().split('\n').at(-1) ?? '');

const row = (work: string, ours: number, theirs?: number) => [
  work,
  ours.toFixed(1),
  theirs?.toFixed(1) ?? '–',
  theirs ? (theirs / ours).toFixed(1) : '–',
];
console.log(
  textTable([
    ['Work', 'Lyco ms', 'Peer ms', 'Times faster'],
    row('Track 12 fruit at 640 × 360, against A’s network alone', trackingMs, peer.networkMs),
    ...frames.map(({ count, ms }, i) => row(`Grade a 1080p frame of ${count} fruit, against A`, ms, peer.framesMs[i])),
    row('Grade a 1080p frame of 12 fruit, against B', frames[1].ms, peer.maskRcnnMs),
    row('A folder of 12-megapixel JPEGs, each, against A', photoMs, peer.largePhotoMs),
    row('Fit 100 trees on 1,000 fruit', forest.fitMs, peer.forest.fitMs),
    row('Predict 1,000 fruit', forest.predictMs, peer.forest.predictMs),
    row('Teach from 1,000 outlines', forest.teachMs),
    row('lyco grade on one photo of 12', commandMs),
  ]),
);
console.log(`Forest accuracy: Lyco ${forest.accuracy.toFixed(3)}, scikit-learn ${peer.forest.accuracy.toFixed(3)}`);
