import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished } from 'vitest';
import { connect, copyOf, postPhoto } from '../support/calls';
import { writeDrawnTray } from '../support/drawn';

/** Outside the checkout, whose libraries Node would otherwise find. */
export function farFolder(name: string): string {
  const folder = mkdtempSync(path.join(tmpdir(), name));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Grades into a lot with no network at all, then serves that lot and adds to it. */
export async function expectWorking(lyco: string, PATH: string): Promise<void> {
  const cwd = farFolder('番茄 data ');
  const { file, jpeg } = await writeDrawnTray(cwd, '番茄 1.jpg', 1);
  const env = { PATH, HOME: cwd };
  const unshare = execFileSync('which', ['unshare'], { encoding: 'utf8' }).trim();
  const graded = JSON.parse(
    execFileSync(unshare, ['-rn', lyco, 'grade', file, '--json', '--lot', 'A'], { cwd, env, encoding: 'utf8' }),
  );
  expect([graded.fruits.length, graded.stored]).toEqual([12, true]);

  const engine = spawn(lyco, ['serve'], { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void engine.kill('SIGKILL'));
  const url = (await once(createInterface(engine.stdout), 'line'))[0].replace('Open ', '');
  expect(await (await fetch(url)).text()).toContain('<title>Lyco');
  const { api } = await connect(url);
  const { id } = await api.openLot({ code: 'A' });
  await postPhoto(url, id, 'second', copyOf(jpeg, 2));
  expect((await api.lot({ id })).tallies.whole.fruit).toBe(24);
}
