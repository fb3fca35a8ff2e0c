import { appendFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, type Page } from '@playwright/test';
import { scratchFolder } from '../support/lyco';
import { modelFolder } from '../support/models';
import { expectAccessible } from './bench';
import { go, press, screenshot, test } from './station';

const HELD_OUT = { photos: 40, before: { exactCount: 0.9, maskAp: 0.81 }, after: { exactCount: 1, maskAp: 0.93 } };

async function importFolder(page: Page, folder: string): Promise<void> {
  const chooser = page.waitForEvent('filechooser');
  await press(page, 'Import a model folder');
  await (await chooser).setFiles(folder);
}

test('a model is imported, checked, used and left again, and a damaged one does not stop the station', async ({
  open,
}) => {
  const dataDir = scratchFolder();
  let { page, stop } = await open({ dataDir });
  const row = (name: string) => page.getByRole('region', { name: 'Models' }).getByRole('row', { name });
  await go(page, 'Settings');
  await expect(row('Lyco’s own model')).toContainText('In use');

  const damaged = modelFolder('damaged');
  appendFileSync(path.join(damaged, 'outliner.onnx'), 'x');
  await importFolder(page, damaged);
  await expect(page.getByText('outliner.onnx does not match')).toBeVisible();

  await importFolder(page, modelFolder('Spring bench', { heldOut: HELD_OUT }));
  await expect(row('Spring bench')).toContainText('Exact count 90% → 100% of 40 photos');
  await press(page, 'Use Spring bench');
  await expect(row('Spring bench')).toContainText('In use');
  await expectAccessible(page);
  await row('Spring bench').scrollIntoViewIfNeeded();
  await screenshot(page, 'models');

  await stop();
  const [id] = readdirSync(path.join(dataDir, 'models')).filter((name) => name.length === 64);
  appendFileSync(path.join(dataDir, 'models', id, 'finder.onnx'), 'x');
  ({ page, stop } = await open({ dataDir }));
  await go(page, 'Settings');
  await expect(page.getByText('The chosen model cannot run')).toContainText('finder.onnx does not match');
  await press(page, 'Go back to this: Lyco’s own model');
  await expect(row('Lyco’s own model')).toContainText('In use');
  await expect(page.getByText('The chosen model cannot run')).toBeHidden();
});
