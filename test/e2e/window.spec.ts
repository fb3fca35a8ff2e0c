import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { scratchFolder } from '../support/lyco';
import { ARGS, benchCamera, engineOf, envFor, gradeTray, launch, needWindow, PROGRAM } from './shell';
import { fruitCount } from './station';

const KILLS = Number(process.env.LYCO_KILLS ?? 2);
const BOUNDS = { x: 20, y: 30, width: 1200, height: 700 };

test('the window and its lot outlive engines killed in mid-frame, and come back as they were left', async () => {
  needWindow();
  test.setTimeout(180_000 + KILLS * 30_000);
  const [dataDir, { args, count }] = [scratchFolder(), await benchCamera()];
  const { app, page, shell, close } = await launch(dataDir, args);
  await gradeTray(page, count);
  expect(await page.evaluate(() => 'require' in window || 'process' in window)).toBe(false);

  expect(
    await page.evaluate(async () => [
      (await navigator.wakeLock.request('screen')).type,
      await navigator.serial.getPorts(),
    ]),
  ).toEqual(['screen', []]);

  const pid = await app.evaluate(() => process.pid);
  let engine = engineOf(pid);
  for (let kill = 0; kill < KILLS; kill++) {
    // A new engine has seen nothing yet, so the page sends it a full frame to grade.
    const graded = page.waitForEvent('request', { predicate: (request) => request.method() === 'POST', timeout: 0 });
    process.kill(engine, 'SIGKILL');
    await expect.poll(() => [0, engine].includes(engineOf(pid))).toBe(false);
    engine = engineOf(pid);
    await graded;
  }
  await expect(page.getByText(`${count} fruit in view`)).toBeVisible();
  await expect(fruitCount(page)).toHaveText(count);
  const log = readFileSync(path.join(dataDir, 'logs', 'window.log'), 'utf8');
  expect(log.match(/The engine has stopped \(SIGKILL\)/g)).toHaveLength(KILLS);
  const secret = new URL(page.url()).pathname.replaceAll('/', '');
  expect(log + readFileSync(`/proc/${engine}/cmdline`) + readFileSync(`/proc/${engine}/environ`)).not.toContain(secret);

  const second = spawn(PROGRAM, ARGS, { env: envFor(dataDir), stdio: 'ignore' });
  expect([await once(second, 'exit'), app.windows().length]).toEqual([[0, null], 1]);

  await shell.evaluate(({ BrowserWindow }, bounds) => BrowserWindow.getAllWindows()[0].setBounds(bounds), BOUNDS);
  await close();
  await expect(() => expect(() => process.kill(engine, 0)).toThrow()).toPass();
  const again = await launch(dataDir, args);
  await expect(again.page.getByText(`${count} fruit in view`)).toBeVisible();
  await expect(fruitCount(again.page)).toHaveText(count);
  expect(await again.shell.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds())).toEqual(
    BOUNDS,
  );
  await again.close();
});
