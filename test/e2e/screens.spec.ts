import { expect } from '@playwright/test';
import { expectAccessible } from './bench';
import { fruitCount, go, press, screenshot, test } from './station';

const SCREENS = {
  photos: '照片',
  lots: '批次',
  teach: '教導',
  varieties: '品種',
  calibrate: '校正',
  exchange: '資料',
  settings: '設定',
};

test('every screen is in Chinese after one choice, in the bundled font, and passes axe', async ({ open }) => {
  const { page } = await open();
  await expectAccessible(page);
  await press(page, 'Try the simulated bench');
  await expect(fruitCount(page)).toHaveText('12');
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keys' })).toContainText('Ctrl+ZUndo');
  await screenshot(page, 'keys');
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await go(page, 'Settings');
  await press(page, 'Dark');
  await press(page, '繁體中文（機器翻譯）');
  await expect(page.locator('html')).toHaveAttribute('lang', 'zh-TW');
  for (const [name, title] of Object.entries(SCREENS)) {
    await go(page, title);
    await expect(page.locator('main [aria-busy]')).toHaveCount(0);
    await screenshot(page, `chinese-${name}`);
    await expectAccessible(page);
  }
  await go(page, '即時');
  await expect(page.getByText('已全部計入')).toBeVisible();
  await page.keyboard.press('Space');
  await expect(page.getByText('這些果實已在批次中')).toBeVisible();
  await screenshot(page, 'chinese-live');
  const loaded = await page.evaluate(() =>
    [...document.fonts].filter(({ status }) => status === 'loaded').map(({ family }) => family),
  );
  expect(loaded.join()).toContain('Noto Sans TC');
});
