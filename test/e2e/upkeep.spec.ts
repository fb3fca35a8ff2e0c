import { expect, type Page } from '@playwright/test';
import { expectAccessible } from './bench';
import { go, press, screenshot, test } from './station';

async function look(page: Page, name: string): Promise<void> {
  await expectAccessible(page);
  await screenshot(page, name);
}

async function enter(page: Page, label: string, pin: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).fill(pin);
  await page.keyboard.press('Enter');
}

test('QA sets a PIN, is then asked for it, sees a reset that someone asked for, and saves a support bundle', async ({
  open,
}) => {
  const { page } = await open();
  await go(page, 'Settings');
  await press(page, 'Give a QA person a PIN');
  await page.getByRole('dialog').getByLabel('Name').fill('QA 1');
  await enter(page, 'New PIN, 4 to 12 digits', '24');
  await expect(page.getByRole('dialog').getByRole('alert')).toHaveText('A PIN is 4 to 12 digits.');
  await look(page, 'new-pin');
  await enter(page, 'New PIN, 4 to 12 digits', '2468');
  await enter(page, 'The new PIN again', '2468');

  await press(page, 'Remove the PIN of QA 1');
  await enter(page, 'PIN', '1111');
  await expect(page.getByRole('dialog').getByRole('alert')).toHaveText('That is not the PIN of QA 1.');
  await look(page, 'pin');
  await page.keyboard.press('Escape');
  await expect(page.getByText('No PIN was given, so nothing was changed.')).toBeVisible();

  await page.getByText('Forgotten a PIN?').click();
  await press(page, 'Ask for a reset');
  await expect(page.getByRole('button', { name: 'Remove every PIN' })).toBeDisabled();
  await page.getByText('Last changes').click();
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Save a support bundle' }).click();
  expect([(await download).suggestedFilename(), await (await download).failure()]).toEqual(['lyco-support.zip', null]);
  await look(page, 'upkeep');

  await press(page, '繁體中文');
  await page.getByRole('link', { name: '儲存支援檔' }).scrollIntoViewIfNeeded();
  await screenshot(page, 'upkeep-zh');
  await press(page, '需要注意');
  await expect(page.getByRole('dialog')).toContainText('有人申請重設所有品保 PIN 碼');
  await look(page, 'warnings-zh');
  await page.keyboard.press('Escape');
  await press(page, '以 PIN 碼取消');
  for (const digit of '2468') await page.getByRole('dialog').getByRole('button', { name: digit, exact: true }).click();
  await screenshot(page, 'pin-zh');
  await press(page, '確認');
  await expect(page.getByRole('button', { name: '需要注意', includeHidden: true })).toHaveCount(0);
});

test('with no GPU, the screen names the device and the reason', async ({ open }) => {
  const { page } = await open();
  await go(page, 'Settings');
  const device = page
    .getByRole('row')
    .filter({ hasText: /CPU|CUDA|DirectML|Core ML/ })
    .first();
  await expect(device).toBeVisible();
  test.skip(!(await device.innerText()).includes('CPU'), 'This computer has a GPU');
  await expect(device).toContainText(/CPU \((CUDA|DirectML|Core ML): \w+ \w+/);
  await expect(page.getByRole('contentinfo')).toContainText('CPU');
});
