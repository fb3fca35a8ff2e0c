/** Times the Live screen in the Electron window, with a 720p MJPEG camera. It asserts only that the work was done. */
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, type Page, test } from '@playwright/test';
import { quantile } from 'd3-array';
import { median } from '@/core/numbers';
import { seededRandom } from '@/core/random';
import { imageOf } from '@/main/engine/photos/encode';
import { engineOf, launch, needWindow } from '../e2e/shell';
import { fruitCount, openLot, press } from '../e2e/station';
import { scratchFolder } from '../support/lyco';
import { film } from '../support/shift/camera';
import { beltLoop, swayingTray } from '../support/shift/loops';
import { Cast } from '../support/shift/moves';
import type { Placed } from '../support/shift/sprites';

const WATCH_MS = 20_000;
let cast: Cast;
test.beforeAll(async () => {
  cast = await Cast.of(seededRandom(77));
});
test.beforeEach(needWindow);

async function cameraShowing(clip: Placed[][]): Promise<string[]> {
  const file = path.join(scratchFolder(), 'camera.mjpeg');
  const frames = await Promise.all(
    clip.map((things, i) =>
      imageOf(film(things, 1, i).picture)
        .jpeg({ quality: 85 })
        .toBuffer(),
    ),
  );
  writeFileSync(file, Buffer.concat(frames));
  return ['--use-fake-device-for-media-stream', `--use-file-for-fake-video-capture=${file}`];
}

async function openBench(clip: Placed[][], mode: string) {
  const { app, page } = await launch(scratchFolder(), await cameraShowing(clip));
  await press(page, 'Use a webcam');
  await press(page, mode);
  await openLot(page, 'Timing');
  await page.waitForTimeout(4000);
  return { app, page };
}

/** The delay runs from a frame's showing in the video to the first paint after its outlines have come back. */
async function watch(page: Page): Promise<string> {
  const { delays, longTasks } = await page.evaluate(async (forMs) => {
    const seen = { delays: [] as number[], longTasks: [] as number[] };
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) {
      if (data instanceof Uint8Array) {
        const shownAt = new DataView(data.buffer).getFloat64(8, true);
        this.addEventListener(
          'message',
          () => requestAnimationFrame(() => seen.delays.push(performance.now() - shownAt)),
          { once: true },
        );
      }
      send.call(this, data);
    };
    new PerformanceObserver((list) =>
      seen.longTasks.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({ type: 'longtask' });
    await new Promise((resume) => setTimeout(resume, forMs));
    return seen;
  }, WATCH_MS);
  const rate = (delays.length / (WATCH_MS / 1000)).toFixed(1);
  const tasks = `${longTasks.length} long tasks (longest ${Math.max(0, ...longTasks)} ms)`;
  return `${rate} frames/s tracked, overlay within ${quantile(delays, 0.95)?.toFixed(0)} ms at p95, ${tasks}`;
}

test('twelve moving fruit', async () => {
  const { app, page } = await openBench(swayingTray(cast), 'Tray');
  await expect(page.getByText('12 fruit in view')).toBeVisible();
  console.log(`12 moving fruit: ${await watch(page)}`);
  await app.close();
});

test('a belt of ten fruit a second', async () => {
  const { app, page } = await openBench(beltLoop(cast), 'Flow');
  const count = async () => [Number(await fruitCount(page).textContent()), performance.now()];
  const [[before, from], watched, [after, to]] = [await count(), await watch(page), await count()];
  expect(after).toBeGreaterThan(before);
  console.log(`Belt: ${after - before} fruit saved in ${((to - from) / 1000).toFixed(1)} s; ${watched}`);
  await app.close();
});

test('the pedal', async () => {
  const [tray] = swayingTray(cast);
  const { app, page } = await openBench([tray, tray], 'Pedal only');
  const durations: number[] = [];
  for (let i = 0; i < 9; i++) {
    const [saved, start] = [page.waitForResponse(/\/capture/), performance.now()];
    await page.keyboard.press('Space');
    await saved;
    durations.push(performance.now() - start);
    await expect(fruitCount(page)).toHaveText('12');
    await page.keyboard.press('Control+z');
    await expect(fruitCount(page)).toHaveText('0');
    await page.waitForTimeout(1000);
  }
  await app.close();
  console.log(`Pedal to a saved tray of 12: ${median(durations).toFixed(0)} ms`);
});

test('an empty, still bench', async () => {
  const { app, page } = await openBench([[], [], []], 'Tray');
  await expect(page.getByText('0 fruit in view')).toBeVisible();
  const engine = engineOf(await app.evaluate(() => process.pid));
  // User and system time, in hundredths of a second.
  const ticks = () =>
    readFileSync(`/proc/${engine}/stat`, 'utf8')
      .split(') ')[1]
      .split(' ')
      .slice(11, 13)
      .map(Number)
      .reduce((a, b) => a + b);
  const before = ticks();
  await page.waitForTimeout(WATCH_MS);
  console.log(`An empty bench: ${((1000 * (ticks() - before)) / WATCH_MS).toFixed(1)}% of one core in the engine`);
  await app.close();
});
