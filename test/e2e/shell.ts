import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { _electron as electron, expect, type Page, test } from '@playwright/test';
import { drawnTray } from '../support/drawn';
import { BENCH, benchFile } from '../support/photos';
import { fakeCamera, fruitCount, openLot, press } from './station';

const { LYCO_APP, ELECTRON_OVERRIDE_DIST_PATH: RUNTIME, DISPLAY } = process.env;

/** The packaged app if LYCO_APP names one, and otherwise the checkout. */
export const PROGRAM = LYCO_APP ?? path.join(RUNTIME ?? '', 'electron');
export const ARGS = ['--no-sandbox', ...(LYCO_APP ? [] : ['.'])];
export const envFor = (dataDir: string) => ({ ...process.env, LYCO_DATA_DIR: dataDir, LYCO_NODE: process.execPath });

export function needWindow(): void {
  test.skip(
    !(LYCO_APP || RUNTIME) || !DISPLAY,
    'Needs a display, and an Electron folder in ELECTRON_OVERRIDE_DIST_PATH',
  );
}

export async function launch(dataDir: string, args: string[] = [], executablePath = PROGRAM) {
  const app = await electron.launch({ executablePath, args: [...args, ...ARGS], env: envFor(dataDir) });
  const page = await app.firstWindow();
  // Playwright finds Electron's module by a function that a packaged app lacks on older runtimes.
  const shell = await app.evaluateHandle(() => process.mainModule.require('electron') as typeof import('electron'));
  async function close(): Promise<void> {
    await Promise.all([once(app.process(), 'exit'), shell.evaluate(({ app }) => void setImmediate(() => app.quit()))]);
  }
  return { app, page, shell, close };
}

/** Zero while there is none. */
export function engineOf(shellPid: number): number {
  return Number(spawnSync('pgrep', ['-P', `${shellPid}`, '-f', 'engine.js'], { encoding: 'utf8' }).stdout);
}

export async function benchCamera(): Promise<{ args: string[]; count: string }> {
  const [photo, count] = BENCH ? [benchFile('saeide-maturity/1_1.jpg'), '3'] : [(await drawnTray(5)).jpeg, '12'];
  return { args: await fakeCamera(photo), count };
}

export async function gradeTray(page: Page, count: string): Promise<void> {
  await press(page, 'Use a webcam');
  await openLot(page, 'Window');
  await expect(page.getByText(`${count} fruit in view`)).toBeVisible();
  await page.keyboard.press('Space');
  await expect(fruitCount(page)).toHaveText(count);
}
