/**
 * Exports a million fruit from the command line, then exports and backs them up in a station that is grading photos.
 * Linux only, since it reads memory from /proc. Arguments: a data folder to use or build, then the jobs to run.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as pause } from 'node:timers/promises';
import { quantile } from 'd3-array';
import type { EngineApi } from '@/contract/api';
import { exportRequestSchema } from '@/contract/exports';
import { textTable } from '@/main/cli/text-table';
import { changeBackupSettings } from '@/main/engine/exchange/backup/settings';
import { databaseFile } from '@/main/engine/store/data-dir';
import { connect, copyOf, postPhoto } from '../support/calls';
import { drawnTray } from '../support/drawn';
import { buildLargeStore } from '../support/large-store';

const CLI = path.resolve('out/main/lyco.js');
const [dataDir = 'scratch/large-store', ...named] = process.argv.slice(2);
const JOBS = named.length
  ? named
  : ['fruit.csv', 'fruit.xlsx', 'lots.xlsx', 'breedbase', 'live:fruit.xlsx', 'live:backup'];
const [IDLE_TRAYS, TRAY_EVERY_MS, PING_EVERY_MS] = [15, 1000, 20];

const exported = [['from the command line', 'MB', 'seconds', 'CPU seconds', 'peak memory, MB']];
const live = [['in the station', 'seconds', 'tray ms: median, 95%, worst', 'call ms', 'engine’s peak memory, MB']];

const secondsSince = (start: number) => ((performance.now() - start) / 1000).toFixed(0);

function watch(pid: number | undefined) {
  const seen = { peakMb: 0, nowMb: 0, cpuS: 0 };
  const timer = setInterval(() => {
    if (!existsSync(`/proc/${pid}/status`)) return;
    seen.nowMb = Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1000;
    seen.peakMb = Math.max(seen.peakMb, seen.nowMb);
    const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ').slice(13, 15).map(Number);
    seen.cpuS = (user + system) / 100;
  }, 100);
  timer.unref();
  return seen;
}

async function drain(chunks: AsyncIterable<Uint8Array>): Promise<string> {
  let bytes = 0;
  for await (const { length } of chunks) bytes += length;
  return (bytes / 1e6).toFixed(0);
}

async function fromCommandLine(name: string): Promise<void> {
  const [kind, type = 'xlsx'] = name.split('.');
  const args = [CLI, 'export', kind, '--type', type, '--out', '-', '--data-dir', dataDir];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'ignore'] });
  const [seen, ended, start] = [watch(child.pid), once(child, 'exit'), performance.now()];
  const written = await drain(child.stdout);
  if ((await ended)[0] !== 0) throw new Error(`${name} failed`);
  exported.push([name, written, secondsSince(start), seen.cpuS.toFixed(0), seen.peakMb.toFixed(0)]);
}

async function timesOf(work: () => Promise<unknown>, everyMs: number, goesOn: () => boolean): Promise<string> {
  const times: number[] = [];
  while (goesOn()) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
    await pause(everyMs);
  }
  return [0.5, 0.95, 1].map((share) => quantile(times, share)?.toFixed(0)).join(', ');
}

async function download(engine: EngineApi, url: string, name: string): Promise<void> {
  const [kind, type] = name.split('.');
  const { id } = await engine.prepareExport(exportRequestSchema.parse({ kind, type, lotIds: null }));
  await drain((await fetch(`${url}export?id=${id}`)).body as unknown as AsyncIterable<Uint8Array>);
  await engine.exportOutcome({ id });
}

async function whileGrading(name: string, url: string, seen: ReturnType<typeof watch>): Promise<void> {
  const [{ api: engine }, { jpeg }] = [await connect(url), await drawnTray(1)];
  const lot = await engine.openLot({ code: `Benchmark ${Date.now()}` });
  let trays = 0;
  const gradeTray = () => postPhoto(url, lot.id, 'tray.jpg', copyOf(jpeg, ++trays));
  const bench = async (when: string, goesOn: () => boolean) => {
    const start = performance.now();
    seen.peakMb = 0;
    const [tray, call] = await Promise.all([
      timesOf(gradeTray, TRAY_EVERY_MS, goesOn),
      timesOf(() => engine.settings(undefined), PING_EVERY_MS, goesOn),
    ]);
    live.push([when, secondsSince(start), tray, call, seen.peakMb.toFixed(0)]);
  };
  await gradeTray();
  await bench('idle', () => trays <= IDLE_TRAYS);

  let isDone = false;
  const job = (
    name === 'backup'
      ? engine.backUp(undefined).then((made) => rmSync(made.path, { recursive: true }))
      : download(engine, url, name)
  ).finally(() => {
    isDone = true;
  });
  await Promise.all([job, bench(name, () => !isDone)]);
}

async function throughStation(name: string): Promise<void> {
  // The day's backup would otherwise run at the same time.
  changeBackupSettings(dataDir, { last: { at: new Date().toISOString(), lostPhotos: 0 } });
  const child = spawn(process.execPath, [CLI, 'serve', '--data-dir', dataDir], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [line] = await once(createInterface(child.stdout), 'line');
    await whileGrading(name, line.slice('Open '.length), watch(child.pid));
  } finally {
    child.kill();
  }
}

if (!existsSync(databaseFile(dataDir))) (await buildLargeStore(dataDir)).db.close();
for (const name of JOBS) await (name.startsWith('live:') ? throughStation(name.slice(5)) : fromCommandLine(name));
for (const table of [exported, live]) if (table.length > 1) console.log(textTable(table));
