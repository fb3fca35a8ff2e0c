import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { connect } from '../support/calls';
import { scratchFolder } from '../support/lyco';
import { benchCamera, gradeTray, launch, needWindow, PROGRAM } from './shell';

/** Every way in which a process can open a connection or send a datagram. */
const WATCHED = 'connect,sendto,sendmsg,sendmmsg,write,writev';

test('through a whole lot, no process of the app reaches beyond this computer', async () => {
  needWindow();
  test.skip(spawnSync('strace', ['-o', '/dev/null', 'true']).status !== 0, 'Needs strace');
  const [folder, { args, count }] = [scratchFolder(), await benchCamera()];
  const [watcher, trace] = [path.join(folder, 'watched'), path.join(folder, 'trace')];
  const script = `#!/bin/sh\nexec strace -f --seccomp-bpf -yy -s 0 -e trace=${WATCHED} -o '${trace}' '${PROGRAM}' "$@"\n`;
  writeFileSync(watcher, script, { mode: 0o700 });
  const { page, shell, close } = await launch(path.join(folder, 'data'), args, watcher);
  await gradeTray(page, count);
  const home = page.url().split('#')[0];
  for (const link of await page.getByRole('navigation').getByRole('link').all()) await link.click();

  const { api } = await connect(home);
  const { lotId } = await api.changeSettings({ qaPerson: 'QA 1', language: 'zh-TW' });
  await api.signLot({ lotId, state: (await api.lotRecord({ lotId })).state, remark: '' });
  await expect.poll(() => shell.evaluate(({ Menu }) => Menu.getApplicationMenu()?.items[0].label)).toContain('檔案');
  const fetched = async (route: string) =>
    Buffer.from(await (await fetch(home + route)).arrayBuffer()).toString('latin1', 0, 4);
  expect(await fetched(`report?id=${lotId}&language=zh-TW&format=pdf`)).toBe('%PDF');
  expect(await fetched(`lot.csv?id=${lotId}`)).not.toContain('{');
  expect(await fetched('support.zip')).toBe('PK\x03\x04');
  const stick = scratchFolder();
  await shell.evaluate(({ dialog }, chosen) => {
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
  }, stick);
  expect(await api.chooseBackupFolder()).toBe(stick);
  await close();

  const calls = readFileSync(trace, 'utf8').split('\n');
  const connections = calls.filter((line) => /connect\(\d+<TCP/.test(line));
  expect(connections.length).toBeGreaterThan(0);
  expect(connections.filter((line) => !line.includes('inet_addr("127.0.0.1")'))).toEqual([]);
  // Chromium connects datagram sockets to learn whether there is a route. That sends nothing, and nothing may follow.
  const isUdpRouteCheck = (line: string) => /connect\(\d+<UDP/.test(line);
  const others = calls.filter(
    (line) => /<UDP|sa_family=AF_INET|systemd\/resolve/.test(line) && !connections.includes(line),
  );
  expect(others.filter((line) => !isUdpRouteCheck(line))).toEqual([]);
});
