import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';

const CLI = path.resolve('out/main/lyco.js');
const SCRATCH = path.resolve('test-results/scratch');

export function scratchFolder(): string {
  mkdirSync(SCRATCH, { recursive: true });
  // Users' paths have spaces and Chinese in them.
  return mkdtempSync(path.join(SCRATCH, '番茄 '));
}

/** Runs the built command line, never on the user's own data. */
export function lyco(args: string[], dataDir = path.join(scratchFolder(), 'data')) {
  const env = { ...process.env, LYCO_DATA_DIR: dataDir };
  return spawnSync(process.execPath, [CLI, ...args], { env, encoding: 'utf8', maxBuffer: 2 ** 30 });
}

export function gradeJson(args: string[], dataDir?: string) {
  const { status, stdout, stderr } = lyco(['grade', '--json', ...args], dataDir);
  return {
    status,
    stderr,
    photos: stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
  };
}

export interface Served {
  url: string;
  pid?: number;
  kill(): Promise<void>;
}

async function killed(child: ChildProcess): Promise<void> {
  if (child.kill('SIGKILL')) await once(child, 'exit');
}

export async function serveStation(dataDir: string): Promise<Served> {
  const child = spawn(process.execPath, [CLI, 'serve', '--data-dir', dataDir], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  for await (const line of createInterface(child.stdout)) {
    if (line.startsWith('Open ')) return { url: line.slice('Open '.length), pid: child.pid, kill: () => killed(child) };
  }
  throw new Error('lyco serve ended without an address');
}
