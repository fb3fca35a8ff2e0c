import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { _electron as electron, expect, test } from '@playwright/test';
import { drawnTray } from '../support/drawn';
import { scratchFolder } from '../support/lyco';
import { BENCH, benchFile } from '../support/photos';
import { fakeCamera, fruitCount, openLot, press } from './station';

const RUNTIME = process.env.ELECTRON_OVERRIDE_DIST_PATH;

async function launch(dataDir: string, camera: string[]) {
  const app = await electron.launch({
    executablePath: path.join(RUNTIME ?? '', 'electron'),
    args: ['--no-sandbox', ...camera, '.'],
    env: { ...process.env, LYCO_DATA_DIR: dataDir, LYCO_NODE: process.execPath },
  });
  return { app, page: await app.firstWindow() };
}

/** Zero while there is none. */
function engineOf(shellPid: number): number {
  return Number(spawnSync('pgrep', ['-P', `${shellPid}`, '-f', 'engine.js'], { encoding: 'utf8' }).stdout);
}

test('the Electron window grades a camera, outlives its engine, and keeps the lot over a restart', async () => {
  test.skip(!RUNTIME || !process.env.DISPLAY, 'Needs a display, and an Electron folder in ELECTRON_OVERRIDE_DIST_PATH');
  const [photo, count] = BENCH ? [benchFile('saeide-maturity/1_1.jpg'), 3] : [(await drawnTray(5)).jpeg, 12];
  const [dataDir, camera] = [scratchFolder(), await fakeCamera(photo)];
  const { app, page } = await launch(dataDir, camera);
  await press(page, 'Use a webcam');
  await openLot(page, 'Window');
  await expect(page.getByText(`${count} fruit in view`)).toBeVisible();
  expect(await page.evaluate(() => 'require' in window || 'process' in window)).toBe(false);

  const shell = await app.evaluate(() => process.pid);
  const first = engineOf(shell);
  process.kill(first, 'SIGKILL');
  await expect.poll(() => [0, first].includes(engineOf(shell))).toBe(false);
  await page.waitForResponse((response) => response.url().includes('preview') && response.ok());
  await page.keyboard.press('Space');
  await expect(fruitCount(page)).toHaveText(`${count}`);

  const second = engineOf(shell);
  await app.close();
  await expect(() => expect(() => process.kill(second, 0)).toThrow()).toPass();
  const restarted = await launch(dataDir, camera);
  await expect(fruitCount(restarted.page)).toHaveText(`${count}`);
  await expect(restarted.page.getByText(`${count} fruit in view`)).toBeVisible();
  await restarted.app.close();
});
