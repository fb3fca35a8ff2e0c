import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { connect } from '../support/calls';
import { scratchFolder } from '../support/lyco';
import { benchCamera, gradeTray, launch, needWindow, PROGRAM } from './shell';

/** Every way in which a process can name an address to reach. */
const WATCHED = 'connect,sendto,sendmsg,sendmmsg';

test('through a whole lot, no process of the app reaches beyond this computer', async () => {
  needWindow();
  test.skip(spawnSync('strace', ['-o', '/dev/null', 'true']).status !== 0, 'Needs strace');
  const [folder, { args, count }] = [scratchFolder(), await benchCamera()];
  const [watcher, trace] = [path.join(folder, 'watched'), path.join(folder, 'trace')];
  const script = `#!/bin/sh\nexec strace -f --seccomp-bpf -s 0 -e trace=${WATCHED} -o '${trace}' '${PROGRAM}' "$@"\n`;
  writeFileSync(watcher, script, { mode: 0o700 });
  const { app, page } = await launch(path.join(folder, 'data'), args, watcher);
  await gradeTray(page, count);
  const home = page.url().split('#')[0];
  for (const link of await page.getByRole('navigation').getByRole('link').all()) await link.click();

  const { api } = await connect(home);
  const { lotId } = await api.changeSettings({ qaPerson: 'QA 1', language: 'zh-TW' });
  await api.signLot({ lotId, state: (await api.lotRecord({ lotId })).state, remark: '' });
  await expect.poll(() => app.evaluate(({ Menu }) => Menu.getApplicationMenu()?.items[0].label)).toContain('檔案');
  const fetched = async (route: string) =>
    Buffer.from(await (await fetch(home + route)).arrayBuffer()).toString('latin1', 0, 4);
  expect(await fetched(`report?id=${lotId}&language=zh-TW&format=pdf`)).toBe('%PDF');
expect(await fetched(`lot.csv?id=${lotId}`)).not.toContain('{');
  expect(await fetched('support.zip')).toBe('PK\x03\x04');
  await app.close();

  const calls = readFileSync(trace, 'utf8')
    .split('\n')
    .filter((line) => /sa_family=AF_INET|systemd\/resolve/.test(line));
  const isOwn = (line: string) => /"(127\.0\.0\.1|::1)"/.test(line) && !line.includes('htons(53)');
  expect(calls.filter(isOwn).length).toBeGreaterThan(0);
  expect(calls.filter((line) => !isOwn(line))).toEqual([]);
});
