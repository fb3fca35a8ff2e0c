import { expect, type Page } from '@playwright/test';
import { writeDrawnTray } from '../support/drawn';
import { gradeJson, scratchFolder } from '../support/lyco';
import { choose, go, press, screenshot, test } from './station';

const FRUIT_IN_LOT = 60;

async function gradeLot(dataDir: string, code: string, firstSeed: number): Promise<string> {
  const folder = scratchFolder();
  for (let i = 0; i < FRUIT_IN_LOT / 12; i++) await writeDrawnTray(folder, `${i}.jpg`, firstSeed + i, 'cut');
  expect(gradeJson([folder, '--lot', code, '--cut', '--blossom-end', 'down'], dataDir).status).toBe(0);
  return folder;
}

/** A breeder who draws the lines elsewhere than the default forest does: few fruit are 1 to 4, and most are 5. */
async function label(page: Page, code: string): Promise<void> {
  await choose(page, 'Lot', code);
  await expect(page.locator('.tile')).toHaveCount(FRUIT_IN_LOT);
  await expect(page.getByLabel('given by a person')).toHaveCount(0);
  // Keys that come faster than a person types are a scan.
  for (let i = 0; i < FRUIT_IN_LOT; i++)
    await page.keyboard.press(`${Math.min(5, 1 + Math.floor(i / 6))}`, { delay: 60 });
  await expect(page.getByLabel('given by a person')).toHaveCount(FRUIT_IN_LOT);
}

test('QA corrects notes by keyboard, trains a forest, adopts it and goes back', async ({ open }) => {
  const dataDir = scratchFolder();
  const photos = await gradeLot(dataDir, 'A', 10);
  await gradeLot(dataDir, 'B', 20);
  const notes = () =>
    gradeJson([photos, '--cut', '--blossom-end', 'down'], dataDir).photos.flatMap(({ fruits }) =>
      fruits.map((fruit: { blossomEnd: { note: number } }) => fruit.blossomEnd.note),
    );
  const untaught = notes();

  const { page } = await open({ dataDir });
  await go(page, 'Teach');
  await expect(page.getByText('has seen no breeder’s labels')).toBeVisible();
  await press(page, 'Train a new forest');
  await expect(page.getByRole('alert')).toContainText('note 1 (indented) has none');
  await screenshot(page, 'teach');

  await press(page, 'By score');
  await label(page, 'A');
  await press(page, 'Train a new forest');
  await expect(page.getByRole('alert')).toContainText('note 1 (indented) has 6');
  await label(page, 'B');
  await press(page, 'Train a new forest');
  await expect(page.getByRole('dialog')).toContainText('agrees with you more often');
  await screenshot(page, 'trial');
  expect(notes()).toEqual(untaught);

  await press(page, 'Adopt the new forest');
  await expect(page.getByText('Shape forest: taught on 120 fruit')).toBeVisible();
  expect(notes()).not.toEqual(untaught);
  await press(page, 'Train a new forest');
  await expect(page.getByRole('alert')).toContainText('Label a new lot');

  await press(page, 'Use again');
  await expect(page.getByText('no breeder’s labels yet')).toBeVisible();
  expect(notes()).toEqual(untaught);
});
