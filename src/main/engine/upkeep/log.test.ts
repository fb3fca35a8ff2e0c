import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { log, logFolder, startLog } from './log';

it('keeps two files of bounded size, with the secret blanked even inside an error', () => {
  const dataDir = mkdtempSync(path.join(tmpdir(), 'lyco-'));
  onTestFinished(() => rmSync(dataDir, { recursive: true }));
  startLog(dataDir, 'engine', 'sesame');
  for (let line = 0; line < 100; line++) log.info('x'.repeat(100_000));
  log.error(new Error('Cannot load /sesame/index.html'));
  const logs = readdirSync(logFolder(dataDir)).map((name) => readFileSync(path.join(logFolder(dataDir), name), 'utf8'));
  expect(logs.map((text) => text.length < 2_200_000 && !text.includes('sesame'))).toEqual([true, true]);
  expect(logs[0]).toContain('Cannot load /[secret]/index.html');
});
