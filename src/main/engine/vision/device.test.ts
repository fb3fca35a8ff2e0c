import { expect, it } from 'vitest';
import type { Provider } from '@/contract/station';
import { onBestDevice } from './device';

const having =
  (...working: Provider[]) =>
  async (provider: Provider) => {
    if (!working.includes(provider)) throw new Error(`no ${provider} here\nstack`);
  };

it.each([
  ['linux', ['cuda', 'cpu'], 'cuda', []],
  ['linux', ['cpu'], 'cpu', ['no cuda here']],
  ['win32', ['dml', 'cpu'], 'dml', ['ONNX Runtime offers CUDA on Linux only']],
  ['darwin', ['cpu'], 'cpu', ['ONNX Runtime offers CUDA on Linux only', 'no coreml here']],
] as const)('on %s with %j it uses %s and says why', async (platform, working, provider, reasons) => {
  const { device } = await onBestDevice('auto', having(...working), platform);
  expect([device.provider, device.skipped.map(({ why }) => why)]).toEqual([provider, reasons]);
});

it('does not fall back when CUDA was asked for', async () => {
  await expect(onBestDevice('cuda', having('cpu'), 'linux')).rejects.toMatchObject({
    code: 'device-unavailable',
    message: expect.stringContaining('no cuda here'),
  });
});
