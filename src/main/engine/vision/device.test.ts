import { afterEach, expect, it, vi } from 'vitest';
import { describeDevice, type Provider } from '@/contract/station';
import { type OpenGraph, openOnBestDevice } from './device';
import type { Manifest } from './manifest';

const manifest = { finder: { stride: 8, sideMultiple: 32 }, outliner: { cropPx: 2 } } as Manifest;
const computer = (platform: NodeJS.Platform, loadCuda = () => {}) => ({ platform, loadCuda });
const crops = (count: number) =>
  [Uint8Array.from({ length: count * 16 }, (_, i) => 1 + (i >> 4)), [count, 2, 2, 4]] as [Uint8Array, number[]];

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

/** Networks that give each picture's first byte. */
function standIn(working: Provider[], spoil: (provider: Provider, output: Float32Array) => void = () => {}) {
  const sessions: Set<string>[] = [];
  const open: OpenGraph = async (_graph, provider) => {
    if (!working.includes(provider)) throw new Error(`no ${provider} here\nstack`);
    const shapes = new Set<string>();
    sessions.push(shapes);
    return async (pixels, shape) => {
      shapes.add(shape.join());
      const output = Float32Array.from({ length: shape[0] }, (_, i) => pixels[i * 16] ?? 0);
      spoil(provider, output);
      return [output];
    };
  };
  return { open, sessions };
}

it.each([
  ['linux', ['cuda', 'cpu'], 'CUDA'],
  ['linux', ['cpu'], 'CPU (CUDA: no cuda here)'],
  ['win32', ['dml', 'cpu'], 'DirectML'],
  ['darwin', ['cpu'], 'CPU (Core ML: no coreml here)'],
] as const)('on %s with %j it uses %s', async (platform, working, described) => {
  const { device } = await openOnBestDevice('auto', manifest, standIn([...working]).open, computer(platform));
  expect(describeDevice(device)).toBe(described);
});

it('does not fall back when CUDA was asked for', async () => {
  const noDriver = computer('linux', () => {
    throw new Error('no NVIDIA driver is installed');
  });
  await expect(openOnBestDevice('cuda', manifest, standIn(['cuda', 'cpu']).open, noDriver)).rejects.toMatchObject({
    code: 'device-unavailable',
    message: expect.stringContaining('no NVIDIA driver is installed'),
  });
});

it('leaves the GPU off after the engine has crashed', async () => {
  vi.stubEnv('LYCO_ENGINE_CRASHED', '1');
  const { device } = await openOnBestDevice('auto', manifest, standIn(['cuda', 'cpu']).open, computer('linux'));
  expect(describeDevice(device)).toMatch(/^CPU \(CUDA: the engine crashed/);
});

it('shows each CUDA session one shape, and gives a rare shape to the CPU until it has earned one', async () => {
  let [clockMs, last] = [0, ''];
  vi.spyOn(performance, 'now').mockImplementation(() => clockMs);
  const { open, sessions } = standIn(['cuda', 'cpu'], (provider) => {
    [clockMs, last] = [clockMs + 600, provider];
  });
  const { finder, outliner } = await openOnBestDevice('cuda', manifest, open, computer('linux'));
  const warmedUp = sessions.length;
  const whereRuns = (height: number, width: number) => finder(new Uint8Array(), [1, height, width, 4]).then(() => last);
  expect([
    await whereRuns(96, 160),
    await whereRuns(256, 448),
    await whereRuns(32, 64),
    await whereRuns(32, 64),
  ]).toEqual(['cuda', 'cuda', 'cpu', 'cpu']);
  for (const count of [1, 12, 29])
    expect(await outliner(...crops(count))).toEqual([Float32Array.from({ length: count }, (_, i) => i + 1)]);
  expect(sessions).toHaveLength(warmedUp);
  expect(await whereRuns(32, 64)).toBe('cuda');
  expect(sessions.every((shapes) => shapes.size === 1)).toBe(true);
});

it.each([
  [
    'CUDA failure 719: unspecified launch failure',
    () => {
      throw new Error(
        'cuda_call.cc:123 CudaCall() CUDA failure 719: unspecified launch failure ; GPU=0 ; hostname=bench',
      );
    },
  ],
  ['its results are not numbers', (output: Float32Array) => output.fill(Number.NaN)],
])('after "%s" in mid-lot, the CPU answers that very run, and the device says why', async (cause, fail) => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  let isBroken = false;
  const { open } = standIn(['cuda', 'cpu'], (provider, output) => isBroken && provider === 'cuda' && fail(output));
  const networks = await openOnBestDevice('auto', manifest, open, computer('linux'));
  isBroken = true;
  const answers = await Promise.all([networks.outliner(...crops(2)), networks.outliner(...crops(1))]);
  expect(answers).toEqual([[Float32Array.of(1, 2)], [Float32Array.of(1)]]);
  expect(describeDevice(networks.device)).toBe(`CPU (CUDA: it failed while grading (${cause}))`);
  expect(warn).toHaveBeenCalledOnce();
});
