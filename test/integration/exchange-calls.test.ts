import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import Sqlite from 'better-sqlite3';
import { afterAll, expect, it } from 'vitest';
import { LIMITS } from '@/contract/limits';
import { databaseFile } from '@/main/engine/store/data-dir';
import { connect } from '../support/calls';
import { scratchFolder, serveStation } from '../support/lyco';

const FIXTURE = 'test/fixtures/format-4';
const dataDir = scratchFolder();
cpSync(`${FIXTURE}/snapshots/only/lyco.db`, databaseFile(dataDir));
cpSync(`${FIXTURE}/photos`, `${dataDir}/photos`, { recursive: true });
const { url, kill } = await serveStation(dataDir);
afterAll(kill);
const { api } = await connect(url);

it('ends an export whose download is dropped, and gives each export once', async () => {
  const { id } = await api.prepareExport({ kind: 'archive', lotIds: null });
  // An archive records what it sends, so this keeps it from ending before it is dropped.
  const writer = new Sqlite(databaseFile(dataDir)).exec('BEGIN IMMEDIATE');
  const download = request(`${url}export?id=${id}`).on('error', () => {});
  download.end();
  await expect.poll(() => api.taskProgress({ task: id }), { interval: 5, timeout: 60_000 }).not.toBeNull();
  await new Promise((closed) => download.destroy().on('close', closed));
  await api.variables();
  writer.close();
  await expect(api.exportOutcome({ id })).rejects.toMatchObject({ code: 'cancelled' });
  expect([await api.taskProgress({ task: id }), (await fetch(`${url}export?id=${id}`)).status]).toEqual([null, 400]);
});

it.each([
  ['archive', LIMITS.archiveBytes],
  ['lot-list', LIMITS.listBytes],
])('refuses an oversized %s before its first byte', async (route, limit) => {
  const upload = request(url + route, { method: 'POST', headers: { 'Content-Length': limit + 1 } });
  upload.flushHeaders();
  expect(await json((await once(upload, 'response'))[0])).toMatchObject({ error: { code: 'too-large' } });
  upload.destroy();
});

it('wants the PIN to restore, to let frames expire and to settle a conflict, and takes no path', async () => {
  await api.backUp();
  const [{ name }] = (await api.backups()).backups;
  await expect(api.verifyBackup({ name: `../snapshots/${name}` })).rejects.toMatchObject({ code: 'not-found' });
  const { id } = await (
    await fetch(`${url}archive`, { method: 'POST', body: readFileSync(`${FIXTURE}/lots.lyco`) })
  ).json();
  await api.setPin({ name: 'QA 1', pin: '2468' });
  const guarded = [
    api.restoreBackup({ name }),
    api.setExpiryRule({ rule: { days: 7 } }),
    api.importArchive({ id, keepOurs: true }),
    api.importArchive({ id, reopen: true }),
  ];
  expect(await Promise.all(guarded.map((call) => call.catch(({ code }) => code)))).toEqual(Array(4).fill('pin-needed'));
  await api.givePin({ name: 'QA 1', pin: '2468' });
  expect(await api.restoreBackup({ name })).toMatchObject({ lots: 2, lostPhotos: 0 });
});
