import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { it } from 'vitest';
import { expectWorking, farFolder } from './installed';

const LONG = { timeout: 3_600_000 };
/** As a user's shell has it: nothing that the checkout's own scripts or this run of npm have set. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_nodedir)|ONNXRUNTIME|ORT_|NODE_ENV)/i.test(name)),
);
const npm = (cwd: string, ...args: string[]) =>
  execFileSync('npm', [...args, '--loglevel=error'], { cwd, env, stdio: 'inherit' });

async function expectInstallable(source: string): Promise<void> {
  // No space here: node-gyp cannot compile in such a path, and better-sqlite3 may have to.
  const project = farFolder('lyco-user-');
  writeFileSync(path.join(project, 'package.json'), '{}');
  npm(project, 'install', source);
  await expectWorking(path.join(project, 'node_modules', '.bin', 'lyco'), path.dirname(process.execPath));
}

it('installs from its tarball', LONG, async () => {
  const folder = farFolder('lyco-tarball-');
  npm('.', 'pack', '--pack-destination', folder);
  await expectInstallable(path.join(folder, readdirSync(folder)[0]));
});

it('installs from a git URL, at the last commit', LONG, async () => {
  const commit = execFileSync('git', ['rev-parse', 'HEAD'], { encoding: 'utf8' }).trim();
  await expectInstallable(`git+${pathToFileURL('.').href}#${commit}`);
});
