import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, watch } from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { expect, it } from 'vitest';
import { seededRandom } from '@/core/random';
import { connect, copyOf, postPhoto } from '../support/calls';
import { drawnTray } from '../support/drawn';
import { scratchFolder, serveStation } from '../support/lyco';

const KILLS = Number(process.env.LYCO_KILLS ?? 6);
const sha256 = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');

function storedTrays(dataDir: string) {
  const db = new Sqlite(path.join(dataDir, 'lyco.db'), { readonly: true });
  expect([db.pragma('integrity_check', { simple: true }), db.pragma('foreign_key_check')]).toEqual(['ok', []]);
  const sql = `SELECT source_name AS name, photo_sha256 AS photo, (SELECT count(*) FROM fruit JOIN grades ON grades.fruit_id = fruit.id
    JOIN fruit_pictures ON fruit_pictures.fruit_id = fruit.id WHERE capture_id = captures.id) AS fruit FROM captures`;
  const trays = db.prepare(sql).all() as { name: string; photo: string; fruit: number }[];
  db.close();
  return trays;
}

function photoFiles(dataDir: string): string[] {
  const entries = readdirSync(path.join(dataDir, 'photos'), { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile() && !entry.name.endsWith('.partial'))
    .map((entry) => path.join(entry.parentPath, entry.name));
}

it(`${KILLS} kills in mid-save lose no confirmed tray, and leave none twice or in part`, {
  timeout: 300_000 + KILLS * 20_000,
}, async () => {
  const [dataDir, { jpeg }, random] = [scratchFolder(), await drawnTray(1), seededRandom(9)];
  const [confirmed, unanswered] = [new Set<string>(), new Set<string>()];
  const caught = { storedUnconfirmed: 0, photoBeforeRow: 0 };
  let made = 0;

  /** As an operator would, it sends a tray again if there was no answer. */
  async function send(url: string, lotId: string, name = `${made++}`): Promise<void> {
    unanswered.add(name);
    await postPhoto(url, lotId, name, copyOf(jpeg, name)).catch(
      (error) => error.code === 'already-saved' || Promise.reject(error),
    );
    unanswered.delete(name);
    confirmed.add(name);
  }

  async function restart() {
    const served = await serveStation(dataDir);
    const lotId = (await (await connect(served.url)).api.openLot({ code: 'Kills' })).id;
    for (const name of unanswered.size ? [...unanswered] : [undefined]) await send(served.url, lotId, name);
    return { ...served, lotId };
  }

  for (let round = 0; round < KILLS; round++) {
    const { url, kill, lotId } = await restart();
    const writes = watch(path.join(dataDir, 'photos'));
    const sending = (async () => {
      for (;;) await send(url, lotId);
    })().catch((error) => error);
    // Saving is a small part of a tray's time, so two kills in three wait until a file is being written.
    const log = watch(path.join(dataDir, 'lyco.db-wal'));
    const moments = [
      () => pause(random() * 400),
      () => once(log, 'change'),
      () => Promise.race([once(writes, 'change'), once(log, 'change')]).then(() => pause(random() * 8)),
    ];
    await moments[round % 3]();
    await kill();
    for (const watcher of [writes, log]) watcher.close();
    expect((await sending).message).toMatch(/fetch failed|terminated/);

    const trays = storedTrays(dataDir);
    const [names, files] = [trays.map(({ name }) => name), photoFiles(dataDir).map((file) => path.basename(file))];
    expect(names.filter((name) => !unanswered.has(name)).sort()).toEqual([...confirmed].sort());
    expect(trays.filter(({ fruit, photo }) => fruit !== 12 || !files.includes(photo))).toEqual([]);
    caught.storedUnconfirmed += names.length - confirmed.size;
    caught.photoBeforeRow += files.length - names.length;
  }

  await (await restart()).kill();
  const trays = storedTrays(dataDir);
  expect(trays.map(({ name }) => name).sort()).toEqual([...confirmed].sort());
  expect(trays.map(({ photo }) => photo)).toEqual(trays.map(({ name }) => sha256(copyOf(jpeg, name))));
  expect(
    photoFiles(dataDir)
      .map((file) => sha256(readFileSync(file)))
      .sort(),
  ).toEqual(trays.map(({ photo }) => photo).sort());
  console.log(`${KILLS} kills, ${trays.length} trays`, caught);
});
