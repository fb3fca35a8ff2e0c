import { expect, type Page } from '@playwright/test';
import { imageOf } from '@/main/engine/photos/encode';
import {
  ballAt,
  type Camera,
  COLOUR_CARD,
  DOTTED_MAT,
  type Ground,
  laid,
  linearOfLab,
  MARK,
  photograph,
  type Solid,
  seenAt,
} from '../support/ray-tracer';
import { showPicture } from './bench';
import { choose, fakeCamera, fruitCount, go, press, screenshot, test } from './station';

const CAMERA: Camera = {
  width: 1280,
  height: 720,
  heightMm: 400,
  viewDegrees: 62,
  tiltDegrees: 3,
  headingDegrees: 40,
  distortion: -0.1,
  offset: [4, -3],
  vignette: 0.2,
};
const [RED, GREEN] = [linearOfLab(42, 45, 32), linearOfLab(58, -18, 32)];
const at = (ground: Ground, column: number, row: number) => laid(ground, ...seenAt(CAMERA, column, row), 4);
const MARKS = [at(MARK, 80, 640), at(MARK, 1200, 80)];

const ball = (column: number, row: number, mm: number, skin = RED) =>
  ballAt(CAMERA, [column, row], mm, { skin: () => skin });

const show = (page: Page, grounds: Ground[], solids: Solid[] = [], camera = CAMERA) =>
  showPicture(page, photograph(camera, grounds, solids));

async function fill(page: Page, label: string, value: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).first().fill(value);
  await page.keyboard.press('Tab');
}

test('a bench is calibrated and checked, and then judges a lot by its variety’s specification', async ({ open }) => {
  const { page } = await open({ args: await fakeCamera(await imageOf(photograph(CAMERA, MARKS)).png().toBuffer()) });
  await go(page, 'Calibrate');
  await press(page, 'Use a webcam');
  await press(page, 'Lock now');
  await expect(page.getByText('White balance not locked')).toBeVisible();

  await fill(page, 'Printed bar, mm', '200');
  await press(page, 'Find the mat');
  await expect(page.getByRole('alert')).toContainText('The mat was not found');
  await show(page, [at(DOTTED_MAT, 640, 360)]);
  await press(page, 'Find the mat');
  await expect(page.getByText('Add the mat in the corners')).toBeVisible();
  await screenshot(page, 'calibrate');
  await show(page, [at(DOTTED_MAT, 250, 150)]);
  await press(page, 'Add this view');
  await fill(page, 'Height, mm', '400');
  await press(page, 'Use this height');
  await show(page, MARKS);
  await press(page, 'Measure the empty bench');
  await expect(page.getByText('Reference marks watched: 2')).toBeVisible();
  await show(page, [at(COLOUR_CARD, 640, 360), ...MARKS]);
  await press(page, 'Find the card');
  await expect(page.getByText(/leave-one-out ΔE00 [0-2]\./)).toBeVisible();
  for (const [place, column, row] of [
    ['centre', 640, 360],
    ['corner', 150, 130],
  ] as const) {
    await show(page, MARKS, [ball(column, row, 40)]);
    await press(page, 'Check the ball');
    await expect(page.getByText(`Passed in the ${place}`)).toBeVisible();
  }
  await expect(page.getByText('Size checked today · Colour calibrated')).toBeVisible();
  await screenshot(page, 'calibrated');

  await go(page, 'Varieties');
  await press(page, 'New specification');
  await fill(page, 'Variety', 'Pearl');
  await choose(page, 'Start from', 'UNECE FFV-36, size code 7');
  await fill(page, 'Least sample', '3');
  await screenshot(page, 'specification');
  await press(page, 'Save as a new version');
  await expect(page.getByText('Unverified figures')).toBeVisible();

  await go(page, 'Live');
  await page.locator('.lot-button').click();
  await fill(page, 'Lot code', 'P-1');
  await fill(page, 'Variety (optional)', 'pearl');
  await press(page, 'Open or create');
  await expect(page.getByText('0 fruit in view')).toBeVisible();
  const tray = (last: typeof RED) => [ball(300, 300, 60), ball(640, 400, 50), ball(950, 350, 62, last)];
  await show(page, MARKS, tray(RED));

  await expect(fruitCount(page)).toHaveText('3');
  const verdicts = page.getByRole('region', { name: 'UNECE' });
  await expect(verdicts).toContainText('Accepted2Rejected1');
  await screenshot(page, 'live-judged');
  await page.keyboard.press('t');
  await expect(page.getByText('Turn each fruit over')).toBeVisible();
  await show(page, MARKS, tray(GREEN));
  await page.waitForResponse(/preview/);
  await page.keyboard.press('Space');
  await expect(verdicts).toContainText('Accepted1Rejected2');
  await expect(fruitCount(page)).toHaveText('3');

  await show(page, MARKS, tray(GREEN), { ...CAMERA, light: [0.88, 0.88, 0.88] });
  await expect(page.getByRole('alert')).toContainText('The light has changed');

  await go(page, 'Lots');
  await page.getByRole('link', { name: 'P-1' }).click();
  await expect(page.getByRole('row', { name: 'Size' })).toContainText(
    /1 of 3 off \(33.3%\); up to 10% allowed.*Undecided/,
  );
  await screenshot(page, 'lot-judged');
  await page.locator('.tile').last().click();
  await expect(page.getByText('Calibrated, both sides')).toBeVisible();
  const skin = page.waitForResponse(/skin/);
  await press(page, 'Skin colours');
  expect((await skin).ok()).toBe(true);
  await screenshot(page, 'skin');
});
