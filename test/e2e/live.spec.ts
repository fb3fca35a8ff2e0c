import { expect } from '@playwright/test';
import { drawnTray } from '../support/drawn';
import { scratchFolder } from '../support/lyco';
import { BENCH, benchFile, NO_PHOTOS } from '../support/photos';
import { choose, fakeCamera, fruitCount, go, openLot, press, screenshot, test } from './station';

test('a newcomer grades the simulated bench, and its lot stays apart from real ones', async ({ open }) => {
  const { page } = await open();
  await screenshot(page, 'welcome');
  // The simulator seeds itself from the clock.
  await page.evaluate(() => {
    Date.now = () => 1;
  });
  await press(page, 'Try the simulated bench');
  await expect(page.getByText('Simulated: drawn fruit')).toBeVisible();
  await expect(page.getByText('12 fruit in view')).toBeVisible();
  await expect(fruitCount(page)).toHaveText('12');

  await press(page, 'Next tray');

  await expect(fruitCount(page)).toHaveText('24');
  await expect(page.getByText('All counted')).toBeVisible();
  await screenshot(page, 'live');

  await go(page, 'Lots');
  await page.getByRole('link', { name: 'Demo' }).click();
  await expect(page.locator('.tile')).toHaveCount(24);
  await choose(page, 'Trait', 'Diameter');
  await expect(page.getByText(/24 fruit · mean \d+\.\d mm/)).toBeVisible();
  await screenshot(page, 'lot');
  await go(page, 'Lots');
  await press(page, 'Real');
  await expect(page.getByText('No lots yet')).toBeVisible();
});

test('a capture counts once, can be undone and put back, and survives a killed engine', async ({ open }) => {
  const dataDir = scratchFolder();
  const args = await fakeCamera((await drawnTray(1)).jpeg);
  const { page, stop } = await open({ dataDir, args });
  await press(page, 'Use a webcam');
  await openLot(page, '00123');
  await expect(page.getByText('12 fruit in view')).toBeVisible();
  await expect(fruitCount(page)).toHaveText('12');
  await page.keyboard.press('Space');
  await expect(page.getByText('not counted again')).toBeVisible();
  await expect(fruitCount(page)).toHaveText('12');

  await page.keyboard.press('Control+z');
  await expect(fruitCount(page)).toHaveText('0');
  await press(page, 'Redo');
  await expect(fruitCount(page)).toHaveText('12');

  await stop();
  await expect(page.getByRole('alert')).toContainText('The engine is not answering');
  await screenshot(page, 'offline');
  const again = (await open({ dataDir, args })).page;
  await expect(again.locator('.lot-button')).toContainText('00123');
  await expect(fruitCount(again)).toHaveText('12');
  await expect(again.getByText('All counted')).toBeVisible();
  await again.reload();
  await expect(again.getByText('All counted')).toBeVisible();
  await expect(fruitCount(again)).toHaveText('12');
});

test('a camera that stops is reported, cannot be captured from, and resumes by itself', async ({ open }) => {
  const { page } = await open({ args: await fakeCamera((await drawnTray(2)).jpeg) });
  await press(page, 'Use a webcam');
  await expect(page.getByText('12 fruit in view')).toBeVisible();

  await page.evaluate(() => document.querySelector('video')?.pause());
  await expect(page.getByText('stopped sending pictures')).toBeVisible();
  await expect(page.getByText('12 fruit in view')).toBeVisible();

  await page.evaluate(() => {
    navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('', 'NotFoundError'));
    const stream = document.querySelector('video')?.srcObject as MediaStream;
    stream.getTracks()[0].stop();
  });
  await expect(page.getByText('The camera is not connected')).toBeVisible();
  await expect(page.getByRole('button', { name: /^Capture/ })).toBeDisabled();
  await screenshot(page, 'camera-fault');
  for (const [name, message] of [
    ['NotReadableError', 'Another program is using'],
    ['NotAllowedError', 'not allowed to use the camera'],
  ]) {
    await page.evaluate((cause) => {
      navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('', cause));
    }, name);
    await expect(page.getByText(message)).toBeVisible();
  }
  await page.evaluate(() => Reflect.deleteProperty(navigator.mediaDevices, 'getUserMedia'));
  await expect(page.getByText('12 fruit in view')).toBeVisible();
});

test('a camera showing real tomatoes is outlined, graded and stored', async ({ open }) => {
  test.skip(!BENCH, NO_PHOTOS);
  const { page } = await open({ args: await fakeCamera(benchFile('saeide-maturity/1_1.jpg')) });
  await press(page, 'Use a webcam');
  await openLot(page, 'Real-1');
  await expect(page.getByText('3 fruit in view')).toBeVisible();
  await expect(fruitCount(page)).toHaveText('3');
  await expect(page.locator('.tile')).toContainText([/ripe/i, /ripe/i, /ripe/i]);
  await screenshot(page, 'live-real');
});
