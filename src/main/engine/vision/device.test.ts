import { afterEach, expect, it, vi } from 'vitest';
import { describeDevice, type Provider } from '@/contract/station';
import { type OpenGraph, openOnBestDevice } from './device';
import type { Manifest } from './manifest';

const manifest = { finder: { stride: 8, sideMultiple: 32 }, outliner: { cropPx: 2 } } as Manifest;
const computer = (platform: NodeJS.Platform, loadCuda = () => {}) => ({ platform, loadCuda });
const crops = (count: number) =>
  [Uint8Array.from({ length: count * 16 }, (_, i) => 1 + (i >> 4)), [count, 2, 2, 4]] as [Uint8Array, number[]];

afterEach(() => vi.unstubAllEnvs());

/** The finder gives two planes made from each cell's first pixel, and the outliner each crop's first byte. */
function standIn(working: Provider[], spoil: (provider: Provider, output: Float32Array) => void = () => {}) {
  const sessions: Set<string>[] = [];
  const open: OpenGraph = async (graph, provider) => {
    if (!working.includes(provider)) throw new Error(`no ${provider} here\nstack`);
    const shapes = new Set<string>();
    sessions.push(shapes);
    return async (pixels, shape) => {
      shapes.add(shape.join());
      const [count, height, width] = shape;
      const cells = (height * width) / 64;
      const cell = (i: number) => pixels[(Math.floor(i / (width / 8)) * 8 * width + (i % (width / 8)) * 8) * 4];
      const output =
        graph === 'finder'
          ? Float32Array.from({ length: 2 * cells }, (_, i) => cell(i % cells) + 1000 * Math.floor(i / cells))
          : Float32Array.from({ length: count }, (_, i) => pixels[i * 16]);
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

it('shows each CUDA session one shape, met at the start, and gives what the CPU gives', async () => {
  const { open, sessions } = standIn(['cuda']);
  const gpu = await openOnBestDevice('cuda', manifest, open, computer('linux'));
  const cpu = await openOnBestDevice('cpu', manifest, standIn(['cpu']).open);
  const warmedUp = sessions.map((shapes) => [...shapes]);
  for (const shape of [
    [1, 96, 160, 4],
    [1, 448, 256, 4],
    [1, 32, 672, 4],
  ]) {
    const pixels = Uint8Array.from({ length: shape[1] * shape[2] * 4 }, (_, i) => i % 251);
    expect(await gpu.finder(pixels, shape)).toEqual(await cpu.finder(pixels, shape));
  }
  for (const count of [1, 12, 29])
    expect(await gpu.outliner(...crops(count))).toEqual(await cpu.outliner(...crops(count)));
  expect(sessions.map((shapes) => [...shapes])).toEqual(warmedUp);
  expect(warmedUp.every((shapes) => shapes.length === 1)).toBe(true);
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
  warn.mockRestore();
});
