// npm's `prepare` step: makes `out` whole, so that an install from a tarball or a git URL has nothing left to fetch.
import { cpSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { thirdPartyNotices } from './notices.mjs';
import { buildIfNeeded, prepare, ROOT } from './prepare.mjs';

/**
 * onnxruntime-node is carried and not depended on: its install script downloads a CUDA provider from outside npm, and
 * fails the whole install where it cannot. A tarball may go to any system; any other build stays on this one.
 */
function carryRuntime() {
  const platforms = process.env.npm_command === 'pack' ? '[^/]+/[^/]+' : `${process.platform}/${process.arch}`;
  const wanted = new RegExp(
    `^(package\\.json|dist(/.*)?|bin(/[^/]+){0,2}|bin/[^/]+/${platforms}(/(?!.*_providers_).*)?)?$`,
  );
  rmSync(path.join(ROOT, 'out', 'node_modules'), { recursive: true, force: true });
  for (const name of ['onnxruntime-node', 'onnxruntime-common']) {
    const from = path.join(ROOT, 'node_modules', name);
    const filter = (/** @type {string} */ file) => wanted.test(path.relative(from, file).replaceAll(path.sep, '/'));
    cpSync(from, path.join(ROOT, 'out', 'node_modules', name), { recursive: true, filter });
  }
}

if (existsSync(path.join(ROOT, 'node_modules', 'electron-vite'))) buildIfNeeded();
else prepare();
carryRuntime();
writeFileSync(path.join(ROOT, 'out', 'THIRD-PARTY-NOTICES.txt'), thirdPartyNotices());
