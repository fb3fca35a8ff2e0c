import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';

import { expect, type Page } from '@playwright/test';
import Sqlite from 'better-sqlite3';
import { lyco, scratchFolder } from '../support/lyco';
import { expectAccessible } from './bench';
import { choose, go, press, screenshot, test } from './station';

const ARCHIVE = path.resolve('test/fixtures/format-4/lots.lyco');

async function look(page: Page, name: string): Promise<void> {
  await expectAccessible(page);
  await screenshot(page, name);
}

async function give(page: Page, button: string, file: string): Promise<void> {
  const chooser = page.waitForEvent('filechooser');
  await press(page, button);
  await (await chooser).setFiles(file);
}

async function saved(page: Page, kind: string) {
  await page.getByText(kind, { exact: true }).click();
  const download = page.waitForEvent('download');
  await press(page, 'Save file');
  return download;
}

function stationWithLots(): string {
  const dataDir = scratchFolder();
  lyco(['import', 'archive', ARCHIVE], dataDir);
  return dataDir;
}

test('a list is previewed in its encoding, an archive fills its lots, and exports come back', async ({ open }) => {
  const { page } = await open();
  await go(page, 'Data');
  await press(page, 'Save file');
  await expect(page.getByRole('alert')).toHaveText('There is no lot with fruit to export.');

  const list = path.join(scratchFolder(), '清單.csv');
  const [lot, variety, honey] = ['a7e5b8b9', 'ab7ebad8', 'a470bb65'].map((hex) =>
    Buffer.from(hex, 'hex').toString('latin1'),
  );
  writeFileSync(
    list,
    `Week 1\n${lot};${variety};Harvest date\n00123;${honey};02/01/2027\n<b>1E5</b>;Roma;03/01/2027\n`,
    'latin1',
  );
  await press(page, 'Import');
  await look(page, 'data-import-empty');
  await give(page, 'Choose a list', list);
  await expect(page.getByRole('alert')).toContainText('Choose its encoding');
  await choose(page, 'Encoding', 'Big5 (Taiwan)');
  await expect(page.getByRole('alert')).toContainText('Row 3: in Harvest date, 02/01/2027 could have');
  await choose(page, 'Dates', 'Day first');
  await expect(page.getByRole('row', { name: '00123' })).toContainText(/小蜜.*2027-01-02.*New/);
  await expect(page.getByRole('cell', { name: '<b>1E5</b>' })).toBeVisible();
  await look(page, 'data-list');
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(page.getByText('Imported. New: 2.')).toBeVisible();

  await give(page, 'Choose an archive', list);
  await expect(page.getByRole('alert')).toContainText('not a whole Lyco lot archive');
  await give(page, 'Choose an archive', ARCHIVE);
  await expect(page.getByRole('row', { name: '番茄-7' })).toContainText('Added, with 12 fruit.');

  await press(page, 'Export');
  await press(page, 'CSV for programs');
  const fruit = readFileSync(await (await saved(page, 'Table of fruit')).path(), 'utf8');
  expect(fruit.trim().split('\r\n')).toHaveLength(23);
  expect(fruit).toContain('00123,小蜜,,,,2027-01-02,');
  await expect(page.getByText('The colour of 22 fruit is uncalibrated')).toBeVisible();
  await look(page, 'data-export');

  await page.getByText('BrAPI observations').click();
  await press(page, 'Trait variables');
  await page.getByLabel('Diameter (mm): BrAPI DbId').fill('901');
  await look(page, 'data-variables');
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  const observations = JSON.parse(readFileSync(await (await saved(page, 'BrAPI observations')).path(), 'utf8'));
  expect(observations.filter((each) => each.observationVariableDbId === '901')).toHaveLength(22);
  expect((await saved(page, 'COCO training set')).suggestedFilename()).toMatch(/^lyco-.*-coco\.zip$/);
  await expect(page.getByText('Lots: 2. Fruit: 22.')).toBeVisible();
});

test('a conflict is shown and settled, and a backup is made, verified and restored', async ({ open }) => {
  const [bench, dataDir, drive] = [stationWithLots(), stationWithLots(), scratchFolder()];
  for (const [index, folder] of [bench, dataDir].entries()) {
    const db = new Sqlite(path.join(folder, 'lyco.db'));
    db.prepare("UPDATE lots SET grower = ? WHERE code = '00123'").run(`Farm ${index + 2}`);
    db.exec("UPDATE captures SET taken_at = '2020-01-01T00:00:00.000Z' WHERE calibration_id IS NULL").close();
  }
  const archive = path.join(drive, 'bench.lyco');
  lyco(['export', 'archive', '-o', archive], bench);
  lyco(['backup', 'folder', drive], dataDir);
  const { page } = await open({ dataDir });
  await go(page, 'Data');
  await press(page, 'Import');
  await give(page, 'Choose an archive', archive);
  await expect(page.getByRole('row', { name: '00123' })).toContainText('grower: Farm 3 here, Farm 2 in the file');
  await look(page, 'data-conflict');
  await press(page, 'Keep ours');
  await expect(page.getByRole('row', { name: '00123' })).toContainText('nothing changed');

  await press(page, 'Backup and disk');
  await press(page, 'Back up now');
  await expect(page.getByText('Photos: 2, of which 2 were copied now.')).toBeVisible();
  await press(page, 'Verify');
  await expect(page.getByText('and so are 2 photos')).toBeVisible();
  await press(page, 'Set a rule');
  await expect(page.getByText('Frames that would be deleted now: 1')).toBeVisible();
  await look(page, 'data-expiry');
  await press(page, 'Set the rule');
  await expect(page.getByText('Frames kept: 1. Expired: 1.')).toBeVisible();
  await press(page, 'Restore');
  await page.getByRole('dialog').getByRole('button', { name: 'Restore' }).click();
  await expect(page.getByText('Frames kept: 2. Expired: 0.')).toBeVisible();
  await expect(page.getByRole('cell', { name: 'Before a restore' })).toBeVisible();
  await look(page, 'data-backup');

  rmSync(drive, { recursive: true });
  await go(page, 'Settings');
  await press(page, '繁體中文');
  await go(page, '資料');
  await screenshot(page, 'data-export-zh');
  await press(page, '備份與磁碟');
  await press(page, '立即備份');
  await expect(page.getByRole('alert')).toContainText('請接上');
  await look(page, 'data-backup-zh');
});
