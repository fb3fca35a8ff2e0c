// Plain JavaScript on Node's own modules, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/**
 * Runs a command line in the checkout, and ends this process if it fails.
 * @param {string} command
 * @param {import('node:child_process').StdioOptions} stdio
 */
export function run(command, stdio = 'inherit') {
  // onnxruntime-node's installer downloads the CUDA provider, and would fail the whole install offline.
  const env = { ONNXRUNTIME_NODE_INSTALL: 'skip', ...process.env };
  const { status } = spawnSync(command, { cwd: ROOT, env, stdio, shell: true });
  if (status !== 0) process.exit(status ?? 1);
}

/** Standard output is kept for the command's own results. @type {import('node:child_process').StdioOptions} */
const TO_STDERR = ['ignore', 2, 2];

function installIfNeeded() {
  const stamp = path.join(ROOT, 'node_modules', '.lyco-installed');
  // Native libraries are built for one version of Node.
  const wanted = process.versions.modules + readFileSync(path.join(ROOT, 'package-lock.json'), 'utf8');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;
  console.error('Installing libraries. This takes a few minutes, once.');
  run('npm ci --include=dev --loglevel=error', TO_STDERR);
  writeFileSync(stamp, wanted);
}

export function buildIfNeeded() {
  const stamp = path.join(ROOT, 'out', '.built');
  const builtMs = statSync(stamp, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const sources = ['src', 'resources'].flatMap((folder) => [
    folder,
    ...readdirSync(path.join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((name) =>
      path.join(folder, name),
    ),
  ]);
  const inputs = ['package.json', 'package-lock.json', 'electron.vite.config.ts', ...sources];
  if (inputs.every((name) => statSync(path.join(ROOT, name)).mtimeMs < builtMs)) return;
  const started = new Date();
  run('npm run -s build', TO_STDERR);
  writeFileSync(stamp, '');
  utimesSync(stamp, started, started);
}

export function prepare() {
  installIfNeeded();
  buildIfNeeded();
}
