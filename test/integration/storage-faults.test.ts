import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import Sqlite from 'better-sqlite3';
import { describe, expect, it, onTestFinished } from 'vitest';
import { times } from '@/core/numbers';
import { MIGRATIONS, openDatabase } from '@/main/engine/store/database';
import { openStore } from '@/main/engine/store/store';
import { clockWarning } from '@/main/engine/upkeep/warnings';
import { connect, copyOf, postPhoto } from '../support/calls';
import { writeDrawnTray } from '../support/drawn';
import { lyco, scratchFolder, serveStation } from '../support/lyco';

const CLI = 'out/main/lyco.js';
const tray = await writeDrawnTray(scratchFolder(), 'tray.jpg', 1);
const sound = scratchFolder();
lyco(['grade', tray.file, '--lot', 'A'], sound);
lyco(['backup'], sound);

const databaseIn = (dataDir: string) => path.join(dataDir, 'lyco.db');

function station(): string {
  const dataDir = scratchFolder();
  cpSync(sound, dataDir, { recursive: true });
  return dataDir;
}

function ask(file: string, sql: string): unknown[] {
  const db = new Sqlite(file);
  const rows = db.prepare(sql).pluck().all();
  db.close();
  return rows;
}

const fruitIn = (dataDir: string) => ask(databaseIn(dataDir), 'SELECT count(*) FROM fruit')[0];

/** Real mounts, in a namespace of the test's own. Permissions alone would not stop root. */
const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'disk', scratchFolder()]).status === 0;
const mounted = (script: string, dataDir: string, ...args: string[]) => [
  '-rm',
  'sh',
  '-c',
  `${script} && exec "$@" --data-dir "$0"`,
  dataDir,
  process.execPath,
  CLI,
  ...args,
];

describe.skipIf(!canMount)('on a disk that', () => {
  it('fills up: the tray is refused whole, and saved once there is room, with no restart', async () => {
    const dataDir = scratchFolder();
    const engine = spawn('unshare', mounted('mount -t tmpfs -o size=8m disk "$0"', dataDir, 'serve'));
    onTestFinished(() => void engine.kill('SIGKILL'));
    const url = (await once(createInterface(engine.stdout), 'line'))[0].replace('Open ', '');
    const { api } = await connect(url);
    const { id } = await api.openLot({ code: 'A' });
    await postPhoto(url, id, 'first', tray.jpeg);
    expect(await api.warnings()).toEqual([expect.stringMatching(/^Only \d MB are free/)]);

    const [filler, spacer] = ['filler', 'spacer'].map((name) => path.join(`/proc/${engine.pid}/root`, dataDir, name));
    writeFileSync(spacer, Buffer.alloc(tray.jpeg.length + 8192));
    expect(() => writeFileSync(filler, Buffer.alloc(9e6))).toThrow('ENOSPC');
    const second = () => postPhoto(url, id, 'second', copyOf(tray.jpeg, 2));
    await expect(second()).rejects.toThrow(/^Nothing of this picture was saved.*The disk is full\. Free some space/);
    await expect(api.openLot({ code: 'B' })).rejects.toThrow('The disk is full');
    // Now the photo fits, and its rows do not.
    rmSync(spacer);
    await expect(second()).rejects.toThrow('The disk is full');
    rmSync(filler);
    await second();
    expect((await api.lot({ id })).tallies.whole.fruit).toBe(24);
  });

  it('is read-only: the station says so, and changes nothing', () => {
    const dataDir = station();
    const before = readFileSync(databaseIn(dataDir));
    const { status, stderr } = spawnSync('unshare', mounted('mount -o bind,ro "$0" "$0"', dataDir, 'serve'), {
      encoding: 'utf8',
      timeout: 120_000,
    });
    expect(stderr).toMatch(/^lyco: Cannot open .*The folder is read-only.*copy it to a place that is\.\n$/);
    expect([status, readFileSync(databaseIn(dataDir)).equals(before)]).toEqual([1, true]);
  });
});

describe('a damaged database', () => {
  it.each([
    ['its header overwritten', (bytes: Buffer) => bytes.fill(7, 0, 100)],
    ['cut short', (bytes: Buffer) => bytes.subarray(0, 9000)],
    ['emptied', () => Buffer.alloc(0)],
  ])('with %s is refused and left as it is', (_how, spoil) => {
    const dataDir = station();
    const spoilt = spoil(readFileSync(databaseIn(dataDir)));
    writeFileSync(databaseIn(dataDir), spoilt);
    expect(() => openStore(dataDir)).toThrow('The database is damaged. "lyco backup restore" goes back');
    expect(readFileSync(databaseIn(dataDir)).equals(spoilt)).toBe(true);
  });

  it('with one bad page is named by a save and by the doctor, and the command that they give mends it', () => {
    const dataDir = station();
    const [page] = ask(databaseIn(dataDir), "SELECT rootpage FROM sqlite_schema WHERE name = 'grades'") as number[];
    writeFileSync(databaseIn(dataDir), readFileSync(databaseIn(dataDir)).fill(255, (page - 1) * 4096, page * 4096));
    expect(lyco(['grade', tray.file, '--lot', 'B'], dataDir).stdout).toContain('The database is damaged');
    const { status, stdout } = lyco(['doctor'], dataDir);
    const command = /FAULT +Data .*"lyco (.*)"/.exec(stdout)?.[1].split(' ') ?? [];
    expect([status, lyco(command, dataDir).status, fruitIn(dataDir)]).toEqual([1, 0, 12]);
    expect(ask(databaseIn(dataDir), 'PRAGMA integrity_check')).toEqual(['ok']);
    expect(readdirSync(path.join(dataDir, 'replaced')).length).toBeGreaterThan(0);
  });
});

describe('another version', () => {
  const next = [...MIGRATIONS, 'ALTER TABLE people ADD COLUMN later TEXT'];
  const copyIn = (dataDir: string) => path.join(dataDir, 'before-migration', `format-${MIGRATIONS.length}.db`);
  const formatOf = (file: string) => ask(file, 'PRAGMA user_version')[0];

  it('keeps a private copy before it migrates, and this one then refuses the newer database', () => {
    const dataDir = station();
    openDatabase(dataDir, next).close();
    expect([formatOf(copyIn(dataDir)), ask(copyIn(dataDir), 'SELECT count(*) FROM fruit')]).toEqual([
      MIGRATIONS.length,
      [12],
    ]);
    expect(statSync(copyIn(dataDir)).mode & 0o077).toBe(0);
    expect(lyco(['serve'], dataDir)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/newer Lyco.*Update Lyco/),
    });
    expect([formatOf(databaseIn(dataDir)), fruitIn(dataDir)]).toEqual([next.length, 12]);
  });

  it('does not migrate without that copy, and undoes a migration that fails', () => {
    const dataDir = station();
    expect(() => openDatabase(dataDir, [...next, 'DELETE FROM grades; NONSENSE'])).toThrow('syntax error');
    rmSync(path.dirname(copyIn(dataDir)), { recursive: true });
    writeFileSync(path.dirname(copyIn(dataDir)), 'in the way');
    expect(() => openDatabase(dataDir, next)).toThrow('could not be backed up first');
    expect([formatOf(databaseIn(dataDir)), ask(databaseIn(dataDir), 'SELECT count(*) FROM grades')]).toEqual([
      MIGRATIONS.length,
      [12],
    ]);
  });
});

it.each([
  ['it has no finder.onnx', (file: string) => rmSync(file)],
  ['finder.onnx does not match', (file: string) => appendFileSync(file, 'x')],
])('the station does not start on a model when %s, and its lots are untouched', (cause, spoil) => {
  const [dataDir, model] = [station(), scratchFolder()];
  cpSync('models/bench', model, { recursive: true });
  spoil(path.join(model, 'finder.onnx'));
  expect(lyco(['serve', '--model', model], dataDir)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(cause),
  });
  expect([fruitIn(dataDir), readFileSync(path.join(dataDir, 'logs', 'engine.log'), 'utf8')]).toEqual([
    12,
    expect.stringContaining(cause),
  ]);
});

it('with the clock set back a year, a tray is saved after the earlier ones, with a warning', () => {
  const [dataDir, folder] = [station(), scratchFolder()];
  expect(clockWarning(openStore(dataDir))).toBeUndefined();
  const [clock, later] = [path.join(folder, 'clock.cjs'), path.join(folder, 'later.jpg')];
  writeFileSync(
    clock,
    'const Real = Date; Date = class extends Real { constructor(at = Real.now() - 365 * 864e5) { super(at) } }',
  );
  writeFileSync(later, copyOf(tray.jpeg, 2));
  const { status, stderr } = spawnSync(
    process.execPath,
    ['-r', clock, CLI, 'grade', later, '--lot', 'A', '--data-dir', dataDir],
    { encoding: 'utf8' },
  );
  expect([status, stderr]).toEqual([0, expect.stringContaining('The clock is behind a tray')]);
  const byOrder = (order: string) => ask(databaseIn(dataDir), `SELECT source_name FROM captures ORDER BY ${order}`);
  expect([byOrder('sequence'), byOrder('taken_at')]).toEqual([
    [tray.file, later],
    [later, tray.file],
  ]);
});

it('the command line and the app write one lot together, the page hears of it, and every file is private', async () => {
  const [dataDir, folder] = [scratchFolder(), scratchFolder()];
  for (const i of times(4, (i) => i)) writeFileSync(path.join(folder, `${i}.jpg`), copyOf(tray.jpeg, i));
  const { url, kill } = await serveStation(dataDir);
  onTestFinished(kill);
  let changes = 0;
  const { api } = await connect(url, () => changes++);
  const { id } = await api.openLot({ code: 'A' });
  let [isRunning, posted] = [true, 0];
  const cli = promisify(execFile)(process.execPath, [CLI, 'grade', folder, '--lot', 'A', '--data-dir', dataDir]);
  void cli.finally(() => {
    isRunning = false;
  });
  while (isRunning) await postPhoto(url, id, 'bench', copyOf(tray.jpeg, `bench ${posted++}`));
  expect((await cli).stderr).toContain('Photos stored in lot A: 4.');
  expect((await api.lot({ id })).tallies.whole.fruit).toBe(12 * (4 + posted));
  await expect.poll(() => changes, { timeout: 60_000 }).toBeGreaterThan(1 + posted);

  const open = readdirSync(dataDir, { recursive: true, encoding: 'utf8' }).filter(
    (name) => statSync(path.join(dataDir, name)).mode & 0o077,
  );
  expect(open).toEqual([]);
});
