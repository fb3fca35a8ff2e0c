import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { prepare, ROOT, run } from './prepare.mjs';

/** @param {string[]} names */
function onPath(names) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
}

/** @param {string} command */
function attempt(command) {
  spawnSync(command, { cwd: ROOT, shell: true, stdio: 'inherit' });
}

/** An installed Chromium, or Playwright's own, or where that cannot be downloaded, Debian's. */
async function findChromium() {
  const installed = () => onPath(['chromium', 'chromium-browser', 'google-chrome']);
  const own = (await import('@playwright/test')).chromium.executablePath();
  if (!installed() && !existsSync(own)) attempt('npx playwright install --no-shell chromium');
  if (existsSync(own)) return own;
  if (!installed() && process.getuid?.() === 0 && onPath(['apt-get'])) {
    attempt('apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium');
  }
  return installed();
}

prepare();
process.env.LYCO_CHROMIUM ??= (await findChromium()) ?? '';
run('npx vitest run');
run('npx playwright test --project e2e');
