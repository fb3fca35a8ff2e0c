import { availableParallelism } from 'node:os';
import type { InferenceSession } from 'onnxruntime-node';
import { LycoError } from '@/contract/errors';
import type { Device, DeviceChoice, Provider } from '@/contract/station';
import { type OpenGraph, openOnBestDevice } from './device';
import {
  type GraphEntry,
  isForBench,
  type Manifest,
  type ModelFiles,
  notForBench,
  type OneStageManifest,
  readModel,
  refusedModel,
} from './manifest';
import { loadRuntime } from './runtime';

/** Runs a graph on RGBA bytes of the given shape, and gives its outputs in the manifest's order. */
export type Network = (pixels: Uint8Array, shape: number[]) => Promise<Float32Array[]>;

/** A finder and an outliner. */
export interface Networks {
  manifest: Manifest;
  sha256: string;
  device: Device;
  finder: Network;
  outliner: Network;
}

/** A semantic network, or Mask R-CNN. */
export interface OneStage {
  manifest: OneStageManifest;
  sha256: string;
  device: Device;
  network: Network;
}

export type Model = Networks | OneStage;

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

/** A graph that gives too few values, or NaN, would otherwise just find no fruit. */
async function tryOut(network: Network, entry: GraphEntry, side: number, lengths: number[]): Promise<void> {
  const outputs = await network(new Uint8Array(side * side * 4).fill(128), [1, side, side, 4]);
  const isSound = lengths.every((length, i) => outputs[i]?.length === length && outputs[i].every(Number.isFinite));
  if (!isSound) throw new Error(`${entry.file} does not give the values that Lyco expects`);
}

async function openTwoStage(manifest: Manifest, { files }: ModelFiles, choice: DeviceChoice) {
  const open: OpenGraph = (graph, provider) => openNetwork(files[manifest[graph].file], manifest[graph], provider);
  const opened = await openOnBestDevice(choice, manifest, open);
  const { sideMultiple, stride } = manifest.finder;
  // A wrong stride would misplace every box.
  if (opened.device.provider === 'cpu')
    await tryOut(opened.finder, manifest.finder, sideMultiple, [5 * (sideMultiple / stride) ** 2]);
  return { manifest, ...opened };
}

async function openOneStage(manifest: OneStageManifest, { files }: ModelFiles, choice: DeviceChoice) {
  if (choice === 'cuda')
    throw new LycoError('device-unavailable', 'Semantic and Mask R-CNN models run on the CPU only.');
  const device: Device = { provider: 'cpu', skipped: [] };
  return { manifest, device, network: await openNetwork(files[manifest.network.file], manifest.network, 'cpu') };
}

async function open(name: string, files: ModelFiles, choice: DeviceChoice): Promise<Model> {
  const { manifest, sha256 } = files;
  try {
    if (manifest.kind === 'two-stage') return { sha256, ...(await openTwoStage(manifest, files, choice)) };
    return { sha256, ...(await openOneStage(manifest, files, choice)) };
  } catch (error) {
    throw refusedModel(name, error);
  }
}

/** A model of any kind, for photos. */
export async function openModel(model: string, choice: DeviceChoice): Promise<Model> {
  return open(model, await readModel(model), choice);
}

/** A model that can serve the live bench and its lots. */
export async function openNetworks(model: string, choice: DeviceChoice): Promise<Networks> {
  const files = await readModel(model);
  if (!isForBench(files.manifest)) throw notForBench(model);
  return (await open(model, files, choice)) as Networks;
}

/** Before a station takes a model in: it must serve the bench, and both its graphs must run. */
export async function checkForBench(model: string): Promise<void> {
  const { manifest, outliner } = await openNetworks(model, 'cpu');
  const { cropPx } = manifest.outliner;
  try {
    await tryOut(outliner, manifest.outliner, cropPx, [cropPx ** 2, 1]);
  } catch (error) {
    throw refusedModel(model, error);
  }
}
