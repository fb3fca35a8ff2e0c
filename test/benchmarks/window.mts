/** Times the Live screen in the Electron window, with a 720p MJPEG camera. It needs Linux and a display. */
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { quantile } from 'd3-array';
import type { Mode } from '@/contract/station';
import { median, sum } from '@/core/numbers';
import { seededRandom } from '@/core/random';
import { imageOf } from '@/main/engine/photos/encode';
import { openLot } from '@/main/engine/store/lots';
import { changeSettings } from '@/main/engine/store/settings';
import { openStore } from '@/main/engine/store/store';
import { engineOf } from '../e2e/shell';
import { openBareWindow } from '../support/bare-window';
import { scratchFolder } from '../support/lyco';
import { film } from '../support/shift/camera';
import { beltLoop, swayingTray } from '../support/shift/loops';
import { Cast } from '../support/shift/moves';
import type { Placed } from '../support/shift/sprites';

const WATCH_MS = 15_000;
const WARM_UP_MS = 3000;

async function shows(text: string): Promise<void> {
  while (!document.body.textContent.includes(text)) await new Promise((resume) => setTimeout(resume, 10));
}

async function openBench(clip: Placed[][], mode: Mode, whenItShows: string) {
  const [store, file] = [openStore(scratchFolder()), path.join(scratchFolder(), 'camera.mjpeg')];
  const frames = clip.map((things, i) =>
    imageOf(film(things, 1, i).picture)
      .jpeg({ quality: 85 })
      .toBuffer(),
  );
  writeFileSync(file, Buffer.concat(await Promise.all(frames)));
  const lotId = openLot(store, { code: 'Timing', variety: '', simulated: false }).id;
  changeSettings(store, { mode, lotId, convention: 'down', camera: { id: 'fake', label: file } });
  store.db.close();
  const start = performance.now();
  const window = await openBareWindow(store.dataDir, [
    '--use-fake-device-for-media-stream',
    `--use-file-for-fake-video-capture=${file}`,
  ]);
  await window.evaluate(shows, whenItShows);
  const launchMs = performance.now() - start;
  await pause(WARM_UP_MS);
  return { ...window, launchMs };
}

/** The delay runs from a frame's showing in the video to the first paint after its outlines have come back. */
async function watch(forMs: number) {
  const count = () => Number(document.querySelector('.figure')?.textContent);
  const [delays, longTasks, before]: [number[], number[], number] = [[], [], count()];
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) {
    if (data instanceof Uint8Array) {
      const shownAt = new DataView(data.buffer).getFloat64(8, true);
      this.addEventListener('message', () => requestAnimationFrame(() => delays.push(performance.now() - shownAt)), {
        once: true,
      });
    }
    send.call(this, data);
  };
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map(({ duration }) => duration))).observe({
    type: 'longtask',
  });
  await new Promise((resume) => setTimeout(resume, forMs));
  return { delays, longTasks, saved: count() - before };
}

/** From the key to the new count on the screen. */
async function pressAndUndo(presses: number): Promise<number[]> {
  const wait = (ms: number) => new Promise((resume) => setTimeout(resume, ms));
  async function press(init: KeyboardEventInit, count: string): Promise<number> {
    const start = performance.now();
    dispatchEvent(new KeyboardEvent('keydown', init));
    while (document.querySelector('.figure')?.textContent !== count) await wait(4);
    return performance.now() - start;
  }
  const durations = [];
  while (durations.length < presses) {
    durations.push(await press({ key: ' ', code: 'Space' }, '12'));
    await wait(400);
    await press({ key: 'z', code: 'KeyZ', ctrlKey: true }, '0');
    await wait(600);
  }
  return durations;
}

const cast = await Cast.of(seededRandom(77));
for (const [name, clip, mode] of [
  ['12 moving fruit', swayingTray(cast), 'tray'],
  ['A belt of 10 fruit a second', beltLoop(cast), 'flow'],
] as const) {
  const bench = await openBench(clip, mode, 'fruit in view');
  const { delays, longTasks, saved } = await bench.evaluate(watch, WATCH_MS);
  const rate = (count: number) => ((1000 * count) / WATCH_MS).toFixed(1);
  const overlay = `overlay within ${quantile(delays, 0.95)?.toFixed(0)} ms at p95`;
  console.log(
    `${name}: ${rate(delays.length)} frames/s, ${overlay}, ${longTasks.length} long tasks, ${rate(saved)} fruit/s saved`,
  );
  await bench.close();
}

const [tray] = swayingTray(cast);
const launched = await openBench([tray, tray], 'tray', '12 fruit saved');
console.log(`Launch to the first tray graded and saved: ${launched.launchMs.toFixed(0)} ms`);
await launched.close();

const pedal = await openBench([tray, tray], 'pedal', 'Ready to capture');
console.log(`Pedal to a saved tray of 12: ${median(await pedal.evaluate(pressAndUndo, 7)).toFixed(0)} ms`);
await pedal.close();

const empty = await openBench([[], []], 'tray', '0 fruit in view');
// User and system time, in hundredths of a second.
const ticks = () =>
  sum(
    readFileSync(`/proc/${engineOf(empty.pid)}/stat`, 'utf8')
      .split(') ')[1]
      .split(' ')
      .slice(11, 13)
      .map(Number),
  );
const before = ticks();
await pause(WATCH_MS / 2);
console.log(`An empty bench: ${((2000 * (ticks() - before)) / WATCH_MS).toFixed(1)}% of one core in the engine`);
await empty.close();
