import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { expectWorking, farFolder } from './installed';

const built = (ending: string) =>
  (existsSync('release') ? readdirSync('release') : [])
    .filter((name) => name.endsWith(ending))
    .map((name) => path.resolve('release', name))[0];

/** A PATH with no Node on it, but with what the launcher's two lines use. */
function barePath(): string {
  const folder = farFolder('lyco-path-');
  for (const name of ['dirname', 'readlink']) symlinkSync(`/usr/bin/${name}`, path.join(folder, name));
  return folder;
}

describe.skipIf(!built('.deb'))('after `npm run package` on Linux', () => {
  it('the tarball runs from a path with spaces and Chinese, with its notices and no stray binaries', {
    timeout: 1_800_000,
  }, async () => {
    const folder = farFolder('番茄 分級 ');
    execFileSync('tar', ['-xf', built('.tar.gz'), '-C', folder]);
    await expectWorking(path.join(folder, 'lyco', 'lyco'), barePath());

    const app = path.join(folder, 'lyco', 'resources', 'app');
    const files = readdirSync(app, { recursive: true, encoding: 'utf8' }).filter((name) =>
      statSync(path.join(app, name)).isFile(),
    );
    expect(files.filter((name) => /darwin|win32|musl|\.dll$|greenhouse\/|\.pt$|_providers_/.test(name))).toEqual([]);
    const notices = readFileSync(path.join(app, 'out', 'THIRD-PARTY-NOTICES.txt'), 'utf8');
    for (const part of ['Node.js', 'onnxruntime', 'better-sqlite3', 'libvips', 'react ', 'zod ', 'noto-sans-tc'])
      expect(notices).toContain(part);

    const env = { ...process.env, LYCO_APP: path.join(folder, 'lyco', 'lyco-station') };
    execFileSync('xvfb-run', ['-a', 'npx', 'playwright', 'test', '--project=e2e', 'window', 'offline'], {
      env,
      stdio: 'inherit',
    });
  });

  it('the .deb puts a working command, a menu entry and an icon in place', async () => {
    const root = farFolder('lyco-deb-');
    execFileSync('dpkg-deb', ['-x', built('.deb'), root]);
    await expectWorking(path.join(root, 'usr/bin/lyco'), barePath());
    const program =
      /^Exec=(.*)/m.exec(readFileSync(path.join(root, 'usr/share/applications/lyco.desktop'), 'utf8'))?.[1] ?? '';
    expect(
      [program, 'usr/share/icons/hicolor/scalable/apps/lyco.svg'].map((name) =>
        statSync(path.join(root, name)).isFile(),
      ),
    ).toEqual([true, true]);
  });
});
