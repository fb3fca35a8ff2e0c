import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { writeDrawnTray } from '../support/drawn';
import { scratchFolder } from '../support/lyco';
import { BENCH, benchFile, NO_PHOTOS } from '../support/photos';
import { choose, fruitCount, go, openLot, press, screenshot, test } from './station';

const AWKWARD_CODE = '=番茄 <b>7</b>';

test('a folder is graded into a lot, which is browsed, corrected and exported', async ({ open }) => {
  const folder = scratchFolder();
  const { jpeg } = await writeDrawnTray(folder, 'a.JPG', 3);
  await writeDrawnTray(folder, 'b.jpg', 4);
  writeFileSync(path.join(folder, 'broken.jpg'), jpeg.subarray(0, 9000));
  writeFileSync(path.join(folder, 'Thumbs.db'), 'stray');

  const { page } = await open();
  await go(page, 'Photos');
  await choose(page, 'Blossom end', 'Down');
  await page.locator('input[webkitdirectory]').setInputFiles(folder);
  await page.getByLabel('Lot code').fill(AWKWARD_CODE);
  await page.keyboard.press('Enter');
  await expect(page.getByText('Finished: 3 of 3')).toBeVisible();
  await expect(page.getByRole('row', { name: 'broken.jpg' })).toContainText('damaged or incomplete');
  await screenshot(page, 'photos');

  await page.getByRole('link', { name: 'Show the lot' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(`Lot ${AWKWARD_CODE}`);
  await expect(fruitCount(page)).toHaveText('24');
  await choose(page, 'Sort by', 'Blossom-end score');
  await press(page, 'Lowest first');
  await expect(page.locator('.tile').first()).toContainText('Note 5');

  await page.locator('.tile').first().click();
  await expect(page.getByText('Note 5, pointed')).toBeVisible();
  await page.getByRole('dialog').getByRole('button', { name: 'QA' }).click();
  await page.getByLabel('Name').fill('QA 1');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'Flip' })).toBeVisible();
  await screenshot(page, 'fruit');
  await page.keyboard.press('f');
  await expect(page.getByText('Note 5, pointed')).toBeHidden();
  await page.keyboard.press('f');
  await expect(page.getByText('Note 5, pointed')).toBeVisible();
  await page.keyboard.press('Escape');

  const download = page.waitForEvent('download');
  for (const name of ['Export', 'CSV for programs', 'Save file']) await press(page, name);
  const rows = readFileSync(await (await download).path(), 'utf8')
    .trim()
    .split('\r\n');
  expect(rows).toHaveLength(25);
  expect(rows[1]).toContain(`'${AWKWARD_CODE}`);

  await page.keyboard.press('Escape');
  await go(page, 'Settings');
  await press(page, 'Dark');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await screenshot(page, 'settings');
  await go(page, 'Lots');
  await expect(page.getByRole('row')).toHaveCount(2);
  await screenshot(page, 'history');
  await page.getByRole('searchbox').fill('%');
  await expect(page.getByText('No lot matches')).toBeVisible();
});

test('a batch of real photos can be cancelled and taken up again without counting twice', async ({ open }) => {
  test.skip(!BENCH, NO_PHOTOS);
  const { page } = await open();
  await go(page, 'Photos');
  await openLot(page, 'Cherry');
  const folder = page.locator('input[webkitdirectory]');
  await folder.setInputFiles(benchFile('egypt-tomatofruits'));
  await press(page, 'Cancel');
  await expect(page.getByText(/Stopped after \d+ of 120/)).toBeVisible();
  await folder.setInputFiles(benchFile('egypt-tomatofruits'));
  await expect(page.getByText('Finished: 120 of 120')).toBeVisible({ timeout: 120_000 });
  await page.getByRole('link', { name: 'Show the lot' }).click();
  await expect(page.getByText('1–72 of 120')).toBeVisible();
  await screenshot(page, 'lot-real');
});
