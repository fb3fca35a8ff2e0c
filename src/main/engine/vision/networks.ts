import { availableParallelism } from 'node:os';
import type { InferenceSession } from 'onnxruntime-node';
import { LycoError } from '@/contract/errors';
import type { Device, DeviceChoice, Provider } from '@/contract/station';
import { onBestDevice } from './device';
import { type GraphEntry, type Manifest, readModel, refusedModel } from './manifest';
import { loadRuntime } from './runtime';

/** Runs a graph on RGBA bytes of the given shape, and gives its outputs in the manifest's order. */
export type Network = (pixels: Uint8Array, shape: number[]) => Promise<Float32Array[]>;

export interface Networks {
  manifest: Manifest;
  sha256: string;
  device: Device;
  finder: Network;
  outliner: Network;
}

/** These networks are too small to gain from more. */
const MOST_THREADS = 4;

function sessionOptions(provider: Provider): InferenceSession.SessionOptions {
  return {
    executionProviders: [provider],
    intraOpNumThreads: Math.min(MOST_THREADS, availableParallelism()),
    // Failures arrive as exceptions; the log would repeat them on the user's terminal.
    logSeverityLevel: 4,
    // Idle threads otherwise spin, and starve the window on a two-core machine.
    extra: { session: { force_spinning_stop: '1' } },
  };
}

async function openNetwork(bytes: Buffer, entry: GraphEntry, provider: Provider): Promise<Network> {
  const runtime = loadRuntime();
  runtime.env.logLevel = 'fatal';
  const session = await runtime.InferenceSession.create(bytes, sessionOptions(provider));
  const declared = [...entry.inputs, ...entry.outputs].map(({ name }) => name).join(', ');
  const actual = [...session.inputNames, ...session.outputNames].join(', ');
  if (declared !== actual)
    throw new Error(`${entry.file} has the tensors ${actual}, but its manifest says ${declared}`);
  return async (pixels, shape) => {
    const outputs = await session.run({ [entry.inputs[0].name]: new runtime.Tensor('uint8', pixels, shape) });
    return entry.outputs.map(({ name }) => outputs[name].data as Float32Array);
  };
}

export async function openNetworks(model: string, choice: DeviceChoice): Promise<Networks> {
  const { manifest, sha256, ...graphs } = await readModel(model);
  const open = async (provider: Provider) => {
    const finder = await openNetwork(graphs.finder, manifest.finder, provider);
    // A GPU provider can load and still fail on its first kernel, when cuDNN is missing for one.
    const side = manifest.finder.sideMultiple;
    await finder(new Uint8Array(side * side * 4), [1, side, side, 4]);
    return { finder, outliner: await openNetwork(graphs.outliner, manifest.outliner, provider) };
  };
  try {
    const { opened, device } = await onBestDevice(choice, open);
    return { manifest, sha256, device, ...opened };
  } catch (error) {
    throw error instanceof LycoError ? error : refusedModel(model, error);
  }
}
