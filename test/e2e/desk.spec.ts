import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, type Page } from '@playwright/test';
import Sqlite from 'better-sqlite3';
import { lyco, scratchFolder } from '../support/lyco';
import { expectAccessible } from './bench';
import { choose, go, press, screenshot, test } from './station';

const tab = (page: Page, name: string) => page.getByRole('tab', { name }).click();
const dialog = (page: Page) => page.getByRole('dialog');
const submit = (page: Page, name: string) => dialog(page).getByRole('button', { name }).last().click();

async function look(page: Page, name: string): Promise<void> {
  await expect(page.locator('[aria-busy]')).toHaveCount(0);
  await screenshot(page, `desk-${name}`);
  await expectAccessible(page);
}

async function saved(page: Page, button: string): Promise<Buffer> {
  const download = page.waitForEvent('download');
  await submit(page, button);
  return readFileSync(await (await download).path());
}

test('QA finds an exception, checks and corrects it, signs it, and gets the same report back', async ({ open }) => {
  const dataDir = scratchFolder();
  execFileSync(process.execPath, ['scripts/run-source.mjs', 'test/support/build-large-store.mts', dataDir, '401']);
  lyco(['spec', 'set', 'Variety 1', '--name', 'Large only', '--min-mm', '55'], dataDir);
  const db = new Sqlite(path.join(dataDir, 'lyco.db'));
  db.exec(`UPDATE captures SET second_photo_sha256 = (SELECT photo_sha256 FROM captures WHERE sequence = 2) WHERE sequence = 1;
    UPDATE captures SET photo_sha256 = printf('%064d', sequence) WHERE lot_id = (SELECT id FROM lots WHERE code = 'L-00400');
    INSERT INTO expired_photos SELECT photo_sha256, taken_at FROM captures WHERE photo_sha256 LIKE '000000%'`);
  const { page } = await open({ dataDir });

  await test.step('the history', async () => {
    await go(page, 'Lots');
    await expect(page.getByRole('row').nth(1)).toContainText('Fail');
    await look(page, 'history');
    await choose(page, 'Variety', 'Variety 1');
    await page.getByLabel('From').fill('2024-01-01');
    await expect(page.getByRole('row')).toHaveCount(12);
    for (const code of ['L-00000', 'L-00040', 'L-00080']) await page.getByLabel(`Compare lot ${code}`).check();
    await tab(page, 'Compare');
    await expect(page.locator('.histogram')).toHaveCount(3);
    await look(page, 'compare');
    await tab(page, 'Over time');
    await expect(page.getByText(/control limits .* of these 11 lots/)).toBeVisible();
    await look(page, 'trend');
  });

  await test.step('a lot whose frames have expired', async () => {
    await page.getByRole('link', { name: 'L-00400' }).click();
    await page.locator('.tile').first().click();
    await expect(page.getByText('The full frame has expired')).toBeVisible();
    await look(page, 'expired');
    await page.keyboard.press('Escape');
    await page.getByRole('link', { name: 'All lots' }).click();
  });

  await test.step('a correction, which needs a name', async () => {
    await page.getByRole('link', { name: 'L-00000' }).click();
    await expect(page.getByText('not judged by its variety’s current specification')).toBeVisible();
    await look(page, 'lot');
    await page.locator('.tile').first().click();
    await dialog(page).getByRole('button', { name: 'QA' }).click();
    await page.getByLabel('Name').fill('QA 1');
    await page.keyboard.press('Enter');
    await page.getByLabel('Reason for a correction').fill('The tip is clear');
    await dialog(page).getByRole('radio', { name: '1', exact: true }).click();
    await expect(dialog(page).getByText(/QA 1 · Note given · .*→ 1 · The tip is clear/)).toBeVisible();
    await press(page, 'Turned over');
    await expect(page.getByRole('img', { name: 'turned over' }).locator('image')).toHaveAttribute(
      'href',
      /second-photo/,
    );
    await look(page, 'fruit');
    await page.keyboard.press('Escape');
  });

  await test.step('shapes', async () => {
    await tab(page, 'Shape');
    await press(page, 'Make this the variety’s reference');
    await submit(page, 'Save');
    await expect(page.getByText('from lot L-00000')).toBeVisible();
    await page.locator('.shape-plot [tabindex="0"]').focus();
    await page.keyboard.press('ArrowRight');
    await look(page, 'shape');
    const name = await page.locator('.shape-plot :focus title').textContent();
    await page.keyboard.press('Enter');
    await expect(dialog(page).getByRole('heading')).toHaveText(name ?? '');
    await page.keyboard.press('Escape');
  });

  await test.step('a blind rescoring and a second placement', async () => {
    await tab(page, 'Agreement');
    await press(page, 'Start a blind rescoring');
    await page.getByRole('textbox', { name: 'Fruit to score' }).fill('6');
    await submit(page, 'Start a blind rescoring');
    await expect(page.getByText('Fruit 1 of 6')).toBeVisible();
    await look(page, 'rescoring');
    for (const [index, keys] of ['3r', '4h', '5r', '2u', '3m', '1r'].entries()) {
      await expect(page.getByText(`Fruit ${index + 1} of 6`)).toBeVisible();
      await page.keyboard.type(keys);
    }
    await expect(page.getByText('QA 1 scored 6 fruit blind')).toBeVisible();
    await press(page, 'Compare a second placement');
    await page.getByLabel('Lot of the second placement').fill('L-00400');
    await press(page, 'L-00400');
    await expect(page.getByText('may not be in the same order')).toBeVisible();
    await look(page, 'repeat');
    await submit(page, 'Add to the record');
    await expect(dialog(page)).toBeHidden();
    await look(page, 'agreement');
  });

  await test.step('grading again, and signing', async () => {
    await press(page, 'Grade again');
    await expect(page.getByText(/\d+ of 100 fruit would change/)).toBeVisible();
    await submit(page, 'Apply');
    await expect(dialog(page).getByRole('alert')).toHaveText('Give a reason.');
    await look(page, 'regrade');
    await page.getByLabel('Reason').fill('The contract asks for large fruit');
    await submit(page, 'Apply');
    await expect(page.locator('h1 ~ .lot-badge')).toHaveText('Fail');
    await press(page, 'Sign');
    await look(page, 'sign');
    await submit(page, 'Sign revision 1');
    await expect(page.getByRole('button', { name: 'Reopen' })).toBeVisible();
  });

  await test.step('the signed report outlives a later change', async () => {
    await press(page, 'Report');
    const report = await saved(page, 'Save as HTML');
    expect(String(report)).toMatch(/<strong>Fail<.*Weighted kappa.*placed again.*The tip is clear.*Large only/s);
    await press(page, 'Reopen');
    await page.getByLabel('Reason').fill('The grower was wrong');
    await submit(page, 'Reopen');
    await press(page, 'Details');
    await page.getByLabel('Grower').fill('第四農場');
    await submit(page, 'Save');
    await tab(page, 'Record');
    await expect(page.getByText(/^Intact/)).toBeVisible();
    await expect(page.getByRole('row', { name: /第四農場/ })).toContainText('QA 1');
    await look(page, 'record');
    await page.getByRole('listitem').getByRole('button', { name: 'Report' }).click();
    expect((await saved(page, 'Save as HTML')).equals(report)).toBe(true);
  });

  await test.step('lost evidence shows, in Chinese too', async () => {
    const sha256 = String(db.prepare('SELECT photo_sha256 FROM revision_photos').pluck().get());
    rmSync(path.join(dataDir, 'photos', sha256.slice(0, 2), sha256));
    db.exec(`INSERT OR REPLACE INTO settings VALUES ('language', '"zh-TW"')`).close();
    await page.reload();
    await expect(page.getByRole('tab', { name: '紀錄' })).toBeVisible();
    await screenshot(page, 'desk-lot-zh');
    await tab(page, '紀錄');
    await expect(page.getByText('是已簽署的證據，但已遺失')).toBeVisible();
    await screenshot(page, 'desk-record-zh');
    await page.getByRole('link', { name: '所有批次' }).click();
    await expect(page.getByRole('row').nth(1)).toContainText('不合格');
    await screenshot(page, 'desk-history-zh');
  });
});
