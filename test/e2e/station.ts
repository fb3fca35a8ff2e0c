import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { test as base, chromium, expect, type Page } from '@playwright/test';
import sharp from 'sharp';
import { scratchFolder, serveStation } from '../support/lyco';

/** Chromium's switches for a camera that shows this picture. */
export async function fakeCamera(photo: Buffer | string): Promise<string[]> {
  const file = path.join(scratchFolder(), 'camera.mjpeg');
  const frame = await sharp(photo)
    .resize(1280, 720, { fit: 'contain', background: '#bbb' })
    .jpeg({ quality: 92 })
    .toBuffer();
  writeFileSync(file, Buffer.concat([frame, frame]));
  return ['--use-fake-device-for-media-stream', `--use-file-for-fake-video-capture=${file}`];
}

type Open = (options?: { dataDir?: string; args?: string[] }) => Promise<{ page: Page; stop(): Promise<void> }>;

/** Opens the real engine in Chromium. A test fails if its page throws, or asks for anything outside the station. */
export const test = base.extend<{ open: Open }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  open: async ({}, provide) => {
    base.skip(!process.env.LYCO_CHROMIUM, 'No Chromium was found; name one in LYCO_CHROMIUM');
    const stops: (() => Promise<void>)[] = [];
    const faults: string[] = [];
    await provide(async ({ dataDir = scratchFolder(), args = [] } = {}) => {
      const served = await serveStation(dataDir);
      stops.push(served.kill);
      const browser = await chromium.launch({ executablePath: process.env.LYCO_CHROMIUM, args });
      stops.push(() => browser.close());
      const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, permissions: ['camera'] });
      page.on('pageerror', (error) => faults.push(error.message));
      page.on(
        'console',
        (message) => message.text().includes('Content Security Policy') && faults.push(message.text()),
      );
      page.on(
        'request',
        (request) => [served.url, 'blob:'].some((own) => request.url().startsWith(own)) || faults.push(request.url()),
      );
      await page.goto(served.url);
      return { page, stop: served.kill };
    });
    for (const stop of stops.reverse()) await stop();
    expect(faults).toEqual([]);
  },
});

export const fruitCount = (page: Page) => page.getByRole('status', { name: 'Fruit', exact: true });
export const go = (page: Page, screen: string) =>
  page.getByRole('navigation').getByRole('link', { name: screen }).click();
export const press = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name }).or(page.getByRole('radio', { name })).first().click();

export async function choose(page: Page, label: string, option: string): Promise<void> {
  await press(page, label);
  await page.getByRole('option', { name: option, exact: true }).click();
  await expect(page.getByRole('button', { name: label }).first()).toContainText(option);
}

export async function openLot(page: Page, code: string): Promise<void> {
  await page.locator('.lot-button').click();
  await page.getByLabel('Lot code').fill(code);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(page.locator('.lot-button')).toContainText(code);
}

/** With LYCO_SCREENSHOTS set to a folder, saves the screen at both sizes that it is designed for. */
export async function screenshot(page: Page, name: string): Promise<void> {
  const folder = process.env.LYCO_SCREENSHOTS;
  if (!folder) return;
  for (const [width, height] of [
    [1920, 1080],
    [1366, 768],
  ]) {
    await page.setViewportSize({ width, height });
    await page.waitForTimeout(700);
    await page.screenshot({ path: path.join(folder, `${name}-${width}.png`) });
  }
}
