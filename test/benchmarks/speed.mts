/** Times Lyco beside its peers, in one run. docs/performance.md has the method. */
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { fitClassForest, predictRows } from '@/core/learning/forest';
import { indexOfMax, mean, median, times } from '@/core/numbers';
import { pick, seededRandom } from '@/core/random';
import { blossomEndFeatures, paperFeatures } from '@/core/shape/features';
import { fitNoteForest } from '@/core/shape/note-forest';
import { NOTES } from '@/core/shape/notes';
import { uprightOutline } from '@/core/shape/upright';
import { textTable } from '@/main/cli/text-table';
import { readPhoto } from '@/main/engine/photos/photo-files';
import { drawShape } from '@/simulator/fruit-shape';
import { composeTray, realCutouts } from '../support/dense-tray';
import { lyco, scratchFolder } from '../support/lyco';
import { openGrader } from '../support/real-fruit';

const REPEATS = 9;
const folder = scratchFolder();

async function medianMs(work: () => unknown): Promise<number> {
  const durations: number[] = [];
  for (let i = 0; i < REPEATS + 2; i++) {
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

async function timeFrames() {
  const grader = await openGrader();
  const cutouts = await realCutouts(grader.networks);
  const frames = [];
  for (const [count, pitchPx] of [
    [1, 300],
    [12, 240],
    [100, 80],
  ]) {
    const file = path.join(folder, `${count}.jpg`);
    writeFileSync(file, await composeTray(cutouts, count, pitchPx, 99));
    const { picture } = await readPhoto(file);
    const grade = () => grader.grade(picture, { convention: 'down', presentation: 'whole', mmPerPx: 0.3 });
    frames.push({ file, outlines: (await grade()).map(({ outline }) => outline), ms: await medianMs(grade) });
  }
  writeFileSync(path.join(folder, 'frames.json'), JSON.stringify(frames));
  return frames;
}

const [forest, frames] = [await timeForest(), await timeFrames()];
const commandMs = await medianMs(() => lyco(['grade', frames[1].file]));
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
    ...frames.map(({ outlines, ms }, i) =>
      row(`Grade a 1080p frame of ${outlines.length} fruit`, ms, peer.framesMs[i]),
    ),
    row('Fit 100 trees on 1,000 fruit', forest.fitMs, peer.forest.fitMs),
    row('Predict 1,000 fruit', forest.predictMs, peer.forest.predictMs),
    row('Teach from 1,000 outlines', forest.teachMs),
    row('lyco grade on one photo of 12', commandMs),
  ]),
);
console.log(`Forest accuracy: Lyco ${forest.accuracy.toFixed(3)}, scikit-learn ${peer.forest.accuracy.toFixed(3)}`);
