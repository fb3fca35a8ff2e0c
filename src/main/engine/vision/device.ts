import { LycoError, messageOf } from '@/contract/errors';
import type { Device, DeviceChoice, Provider } from '@/contract/station';

const PLATFORM_PROVIDERS: Partial<Record<NodeJS.Platform, Provider>> = { win32: 'dml', darwin: 'coreml' };

function providersToTry(choice: DeviceChoice, platform: NodeJS.Platform): Provider[] {
  if (choice !== 'auto') return [choice];
  const own = PLATFORM_PROVIDERS[platform];
  return own ? ['cuda', own, 'cpu'] : ['cuda', 'cpu'];
}

/** ONNX Runtime's own words name one of its functions, and not what is missing. */
function plainCause(error: unknown): string {
  const message = messageOf(error);
  return message.includes('Failed to load')
    ? "ONNX Runtime's provider for it, or a library that the provider needs, is not installed"
    : message.split('\n')[0];
}

/** Opens the networks on the best provider that works, and records why each better one did not. */
export async function onBestDevice<T>(
  choice: DeviceChoice,
  open: (provider: Provider) => Promise<T>,
  platform = process.platform,
): Promise<{ opened: T; device: Device }> {
  const skipped: Device['skipped'] = [];
  for (const provider of providersToTry(choice, platform)) {
    try {
      if (provider === 'cuda' && platform !== 'linux') throw new Error('ONNX Runtime offers CUDA on Linux only');
      return { opened: await open(provider), device: { provider, skipped } };
    } catch (error) {
      // The CPU is always there, so a failure on it is the model's.
      if (provider === 'cpu') throw error;
      skipped.push({ provider, why: plainCause(error) });
    }
  }
  throw new LycoError('device-unavailable', `CUDA cannot be used: ${skipped[0].why}. Use --device auto or cpu.`);
}
