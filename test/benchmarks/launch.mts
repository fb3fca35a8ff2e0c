/** From starting the app to a graded tray on the screen, with the camera and the lot remembered. Needs a display. */
import { median } from '@/core/numbers';
import { benchCamera, gradeTray, launch } from '../e2e/shell';
import { scratchFolder } from '../support/lyco';

const RUNS = 5;

const [dataDir, { args, count }] = [scratchFolder(), await benchCamera()];
const first = await launch(dataDir, args);
await gradeTray(first.page, count);
await first.close();

const times: Record<'window' | 'graded', number[]> = { window: [], graded: [] };
while (times.graded.length < RUNS) {
  const start = performance.now();
  const { page, close } = await launch(dataDir, args);
  times.window.push(performance.now() - start);
  await page.waitForFunction((text) => document.body?.textContent.includes(text), `${count} fruit in view`, {
    polling: 20,
  });
  times.graded.push(performance.now() - start);
  await close();
}
console.table([
  { 'window opens, ms': Math.round(median(times.window)), 'first frame graded, ms': Math.round(median(times.graded)) },
]);
