import { spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { prepare, ROOT } from './prepare.mjs';

/** The `electron` package downloads its binary when first asked for it, so it is asked in a quiet process. */
function findElectron() {
  const { stdout } = spawnSync(process.execPath, ['-p', "require('electron')"], { cwd: ROOT, encoding: 'utf8' });
  const binary = stdout.trim().split('\n').at(-1) ?? '';
  return existsSync(binary) ? binary : undefined;
}

/** @param {string} command @param {string[]} args */
function launch(command, args) {
  const env = { ...process.env, LYCO_NODE: process.execPath, ELECTRON_RUN_AS_NODE: undefined };
  const child = spawn(command, args, { env, stdio: 'inherit' });
  process.on('SIGTERM', () => child.kill());
  return child;
}

/** @param {string} why */
function serveInstead(why) {
  console.log(`${why}, so Lyco is served for a browser instead.`);
  launch(process.execPath, [path.join(ROOT, 'out/main/lyco.js'), 'serve']).on('exit', (code) =>
    process.exit(code ?? 0),
  );
}

/** @param {string} electron */
function openWindow(electron) {
  // Chromium refuses to run its sandbox as root.
  launch(electron, process.getuid?.() === 0 ? ['--no-sandbox', ROOT] : [ROOT]).on('exit', (code, signal) => {
    const couldNotStart = code === 127 || signal === 'SIGTRAP' || signal === 'SIGSEGV';
    if (couldNotStart) serveInstead('Electron cannot run here');
    else process.exit(code ?? 0);
  });
}

prepare();
if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
  serveInstead('There is no display');
} else {
  const electron = findElectron();
  if (electron) openWindow(electron);
  else serveInstead('Electron could not be downloaded');
}
