import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { ZipFile } from 'yazl';
import { checkGpu } from '@/main/cli/upkeep/gpu-check';
import { CUDA_PACK, faultOfWheel, readReceipt } from '@/main/engine/gpu/cuda-pack';
import { fixedFinder, fixedOutliner } from '@/main/engine/gpu/fixed-shapes';
import { hasDriver } from '@/main/engine/gpu/load-cuda';
import { gatherPack, installPack } from '@/main/engine/gpu/pack-file';
import * as networks from '@/main/engine/vision/networks';
import { writeDrawnTray } from '../support/drawn';
import { lyco, scratchFolder } from '../support/lyco';

const quiet = () => {};
const tray = await writeDrawnTray(scratchFolder(), 'tray.jpg', 1);

afterEach(() => {
  vi.restoreAllMocks();
  process.exitCode = 0;
});

it('pins the provider of the very runtime that is installed', () => {
  const { version } = createRequire(import.meta.url)('onnxruntime-node/package.json');
  expect(CUDA_PACK.wheels.find((wheel) => wheel.package === 'onnxruntime-gpu')?.version).toBe(version);
});

describe('the file of libraries', () => {
  async function gathered(version: string) {
    const zip = new ZipFile();
    zip.addBuffer(Buffer.from(`library ${version}`), 'deep/lib/libone.so.1');
    zip.addBuffer(Buffer.from('terms'), 'info/LICENSE');
    zip.addBuffer(Buffer.from('not wanted'), 'deep/setup.py');
    zip.end();
    const bytes = await buffer(zip.outputStream);
    const sha256 = createHash('sha256').update(bytes).digest('hex');
    const wheel = { package: 'one', version, file: `one-${version}-any.whl`, sha256, libraries: ['libone.so.1'] };
    const [pack, file] = [{ ...CUDA_PACK, wheels: [wheel] }, path.join(scratchFolder(), 'cuda.zip')];
    await gatherPack(file, quiet, pack, (_wheels, folder) => writeFileSync(path.join(folder, wheel.file), bytes));
    return { pack, wheel, file };
  }

  it('installs the libraries and their licences, and notices one that is later cut short', async () => {
    const [{ pack, wheel, file }, folder] = [await gathered('1.0'), path.join(scratchFolder(), 'gpu')];
    await installPack(file, folder, quiet, pack);
    expect(readdirSync(folder).sort()).toEqual(['installed.json', 'libone.so.1', 'one-LICENSE']);
    expect(faultOfWheel(folder, readReceipt(folder), wheel)).toBeUndefined();
    expect(faultOfWheel(folder, readReceipt(folder), { ...wheel, version: '2.0' })).toBe(
      'one is 1.0, and this Lyco needs 2.0',
    );
    truncateSync(path.join(folder, 'libone.so.1'), 3);
    expect(faultOfWheel(folder, readReceipt(folder), wheel)).toBe('libone.so.1 is missing or damaged');
  });

  it('refuses another version, an altered file and a cut one, and keeps what was installed', async () => {
    const [old, next, folder] = [await gathered('1.0'), await gathered('2.0'), path.join(scratchFolder(), 'gpu')];
    await installPack(old.file, folder, quiet, old.pack);
    const install = (file: string) => installPack(file, folder, quiet, next.pack);
    await expect(install(old.file)).rejects.toThrow('this Lyco needs one 2.0, and the file has 1.0');
    const whole = readFileSync(next.file);
    writeFileSync(
      old.file,
      whole.map((byte, i) => (i === 120 ? ~byte : byte)),
    );
    await expect(install(old.file)).rejects.toThrow('one is damaged or altered');
    writeFileSync(old.file, whole.subarray(0, 200));
    await expect(install(old.file)).rejects.toThrow('cannot be unpacked');
    expect([readdirSync(path.dirname(folder)), readFileSync(path.join(folder, 'libone.so.1'), 'utf8')]).toEqual([
      ['gpu'],
      'library 1.0',
    ]);
    await install(next.file);
    expect(readFileSync(path.join(folder, 'libone.so.1'), 'utf8')).toBe('library 2.0');
  });

  it('does not replace a folder of other files', async () => {
    const { pack, file } = await gathered('1.0');
    await expect(installPack(file, path.dirname(file), quiet, pack)).rejects.toThrow('Nothing was installed');
    expect(existsSync(file)).toBe(true);
  });
});

describe('lyco gpu check, with the CPU standing in for a GPU', () => {
  async function check(asGpu: (cpu: networks.Networks) => Promise<Partial<networks.Networks>>) {
    const cpu = await networks.openNetworks('bench', 'cpu');
    const gpu = { ...cpu, ...(await asGpu(cpu)), device: { provider: 'cuda' as const, skipped: [] } };
    vi.spyOn(networks, 'openNetworks').mockImplementation(async (_model, device) => (device === 'cpu' ? cpu : gpu));
    const said = vi.spyOn(console, 'log').mockImplementation(quiet);
    vi.spyOn(process.stdout, 'write').mockImplementation(() => true);
    await checkGpu([tray.file], { model: 'bench', blossomEnd: 'down', runs: 1 });
    return said.mock.calls.join('\n');
  }

  it('passes the real networks at fixed shapes', async () => {
    const said = await check(async ({ finder, outliner, manifest }) => ({
      finder: await fixedFinder(async () => finder, finder, manifest.finder),
      outliner: await fixedOutliner(async () => outliner, manifest.outliner),
    }));
    expect(said).toContain('Same count in 1 of 1 pictures. Same note in 12 of 12 fruit.');
    expect(process.exitCode).toBe(0);
  });

  it('fails a GPU whose masks are too large', async () => {
    const said = await check(async ({ outliner }) => ({
      async outliner(crops, shape) {
        const [logits, ...rest] = await outliner(crops, shape);
        return [logits.map((logit) => logit + 30), ...rest];
      },
    }));
    expect([said.includes('was not shown to grade as the CPU does'), process.exitCode]).toEqual([true, 1]);
  });
});

describe.skipIf(process.platform !== 'linux' || hasDriver())('with no NVIDIA driver', () => {
  it('--device cuda and the check fail loudly', () => {
    for (const args of [
      ['grade', tray.file, '--device', 'cuda'],
      ['gpu', 'check'],
    ]) {
      expect(lyco(args)).toMatchObject({
        status: 1,
        stdout: '',
        stderr: expect.stringContaining('no NVIDIA driver is installed'),
      });
    }
  });

  it('the doctor grades on the CPU, and says what CUDA lacks and how to mend it', () => {
    const { status, stdout } = lyco(['doctor']);
    expect(status).toBe(0);
    expect(stdout).toMatch(/ok +Grading .*finds 12 fruit.*on CPU \(CUDA: no NVIDIA driver/);
    expect(stdout).toMatch(/absent +Driver .*Install version 580/);
    for (const part of ['CUDA', 'cuDNN', 'Provider']) expect(stdout).toMatch(new RegExp(`^(ok|absent) +${part} `, 'm'));
  });
});
