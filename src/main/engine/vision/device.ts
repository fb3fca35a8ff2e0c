import { LycoError, messageOf } from '@/contract/errors';
import { type Device, type DeviceChoice, PROVIDER_NAMES, type Provider } from '@/contract/station';
import { fixedFinder, fixedOutliner } from '../gpu/fixed-shapes';
import { loadCuda } from '../gpu/load-cuda';
import type { Manifest } from './manifest';
import type { Network } from './networks';

type Graph = 'finder' | 'outliner';
type Graphs = Record<Graph, Network>;
export type OpenGraph = (graph: Graph, provider: Provider) => Promise<Network>;

const THIS_COMPUTER = { platform: process.platform, loadCuda };
const PLATFORM_PROVIDERS: Partial<Record<NodeJS.Platform, Provider>> = { win32: 'dml', darwin: 'coreml' };

const CRASHED = 'the engine crashed, so it is left off until Lyco is next started';
const FAILED = 'it failed while grading';

/** Whether a GPU was given up while the station ran, as against never having been there. */
export function hasGpuFailed({ skipped }: Device): boolean {
  return skipped.some(({ why }) => why === CRASHED || why.startsWith(FAILED));
}

/** ONNX Runtime puts its own source files and functions round the cause. */
function plainCause(error: unknown): string {
  const message = messageOf(error);
  const cause = /CU[A-Z]+ failure[^;]*|with error: .*/.exec(message)?.[0] ?? message.split('\n')[0];
  return cause.replace('with error: ', '').trim();
}

async function openPlainly(open: OpenGraph, provider: Provider): Promise<Graphs> {
  return { finder: await open('finder', provider), outliner: await open('outliner', provider) };
}

async function openOnGpu(open: OpenGraph, provider: Provider, manifest: Manifest): Promise<Graphs> {
  if (process.env.LYCO_ENGINE_CRASHED) throw new Error(CRASHED);
  if (provider !== 'cuda') return openPlainly(open, provider);
  return {
    finder: await fixedFinder(() => open('finder', provider), await open('finder', 'cpu'), manifest.finder),
    outliner: await fixedOutliner(() => open('outliner', provider), manifest.outliner),
  };
}

/** Once the GPU fails, the same input and all later ones go to the CPU, and `device` says so. */
function withFallBack(gpu: Graphs, device: Device, open: OpenGraph): Graphs {
  let cpu: Promise<Graphs> | undefined;
  function fallBack(error: unknown): Promise<Graphs> {
    const { provider } = device;
    device.skipped.push({ provider, why: `${FAILED} (${plainCause(error)})` });
    device.provider = 'cpu';
    console.warn(`${PROVIDER_NAMES[provider]} failed, so the CPU has taken over: ${plainCause(error)}`);
    return openPlainly(open, 'cpu');
  }
  const guarded =
    (graph: Graph): Network =>
    async (pixels, shape) => {
      if (cpu) return (await cpu)[graph](pixels, shape);
      try {
        const outputs = await gpu[graph](pixels, shape);
        // These would otherwise pass for an empty bench.
        if (outputs.some((output) => output.includes(Number.NaN))) throw new Error('its results are not numbers');
        return outputs;
      } catch (error) {
        cpu ??= fallBack(error);
        return (await cpu)[graph](pixels, shape);
      }
    };
  return { finder: guarded('finder'), outliner: guarded('outliner') };
}

/** Opens the networks on the GPU if that works, and otherwise on the CPU, with the reason. */
export async function openOnBestDevice(
  choice: DeviceChoice,
  manifest: Manifest,
  open: OpenGraph,
  computer = THIS_COMPUTER,
): Promise<Graphs & { device: Device }> {
  const skipped: Device['skipped'] = [];
  const provider = choice === 'auto' ? (PLATFORM_PROVIDERS[computer.platform] ?? 'cuda') : choice;
  if (provider !== 'cpu') {
    try {
      if (provider === 'cuda') computer.loadCuda();
      const device = { provider, skipped };
      return { device, ...withFallBack(await openOnGpu(open, provider, manifest), device, open) };
    } catch (error) {
      skipped.push({ provider, why: plainCause(error) });
    }
  }
  if (choice === 'cuda') {
    throw new LycoError(
      'device-unavailable',
      `CUDA cannot be used: ${skipped[0].why}. "lyco doctor" says how to mend it.`,
    );
  }
  return { device: { provider: 'cpu', skipped }, ...(await openPlainly(open, 'cpu')) };
}
