/** Times the Live screen in Chromium. It asserts only that the work was done; the times are printed. */
import { expect } from '@playwright/test';
import { median } from '@/core/numbers';
import { fakeCamera, fruitCount, openLot, press, test } from '../e2e/station';
import { drawnTray } from '../support/drawn';

test('Space to a saved tray of 12', async ({ open }) => {
  const { page } = await open({ args: await fakeCamera((await drawnTray(77)).jpeg) });
  await press(page, 'Use a webcam');
  await openLot(page, 'Timing');
  await expect(page.getByText('12 fruit in view')).toBeVisible();
  const durations: number[] = [];
  for (let i = 0; i < 9; i++) {
    const [saved, start] = [page.waitForResponse(/\/capture/), performance.now()];
    await page.keyboard.press('Space');
    await saved;
    durations.push(performance.now() - start);
    await expect(fruitCount(page)).toHaveText('12');
    await page.keyboard.press('Control+z');
    await expect(fruitCount(page)).toHaveText('0');
  }
  console.log(`Space to saved: ${median(durations).toFixed(0)} ms; ${await page.getByText(/frames\/s/).textContent()}`);
});
