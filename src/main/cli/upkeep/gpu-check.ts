import { LycoError } from '@/contract/errors';
import { describeDevice, PROVIDER_NAMES } from '@/contract/station';
import { median, times } from '@/core/numbers';
import type { Picture } from '@/core/picture/picture';
import { type Agreement, agreementOf, agrees, LEAST_IOU } from '../../engine/gpu/agreement';
import { listPhotos, readPhoto } from '../../engine/photos/photo-files';
import { readForest } from '../../engine/shape/forest-file';
import { Grader } from '../../engine/vision/grader';
import { type Networks, openNetworks } from '../../engine/vision/networks';
import { type BenchOptions, setupOf } from '../options';
import { showProgress } from '../progress';
import { drawnTray } from './drawn-tray';

const DRAWN_TRAYS = 10;

const TIMED_FRUIT = 12;

/** A tracking frame through the finder and twelve crops through the outliner, bytes in to numbers out. */
async function networksMs({ finder, outliner, manifest }: Networks, count: number): Promise<string> {
  const { cropPx } = manifest.outliner;
  const [frame, crops] = [new Uint8Array(256 * 448 * 4), new Uint8Array(TIMED_FRUIT * cropPx ** 2 * 4)];
  const runs: number[] = [];
  while (runs.length < count) {
    const start = performance.now();
    await finder(frame, [1, 256, 448, 4]);
    await outliner(crops, [TIMED_FRUIT, cropPx, cropPx, 4]);
    runs.push(performance.now() - start);
  }
  return `${median(runs).toFixed(2)} ms`;
}

async function picturesOf(paths: string[]): Promise<{ name: string; read(): Promise<Picture> }[]> {
  if (!paths.length)
    return times(DRAWN_TRAYS, (i) => ({ name: `Drawn tray ${i + 1}`, read: async () => drawnTray(i + 1) }));
  return (await listPhotos(paths)).map((name) => ({ name, read: async () => (await readPhoto(name)).picture }));
}

function summary(all: Agreement[]): string {
  const ious = all.flatMap((each) => each.ious);
  const counts = `Same count in ${all.filter((each) => each.isSameCount).length} of ${all.length} pictures.`;
  const notes = `Same note in ${all.reduce((sum, each) => sum - each.otherNotes, ious.length)} of ${ious.length} fruit.`;
  return `${counts} ${notes} Least mask IoU ${ious.reduce((a, b) => Math.min(a, b), 1).toFixed(4)}; ${LEAST_IOU} is needed.`;
}

function refuseCpu({ device }: Networks): void {
  if (device.provider === 'cpu')
    throw new LycoError('device-unavailable', `The check ran on no GPU: ${describeDevice(device)}.`);
}

export async function checkGpu(
  paths: string[],
  options: BenchOptions & { model: string; runs: number },
): Promise<void> {
  // The GPU comes first, because CUDA's libraries must load before the runtime does.
  const gpu = await openNetworks(options.model, process.platform === 'linux' ? 'cuda' : 'auto');
  refuseCpu(gpu);
  const [cpu, forest, pictures] = [
    await openNetworks(options.model, 'cpu'),
    await readForest(),
    await picturesOf(paths),
  ];
  const progress = showProgress(pictures.length, 'pictures');
  const all: Agreement[] = [];
  for (const { name, read } of pictures) {
    const picture = await read();
    const gradeOn = (networks: Networks) => new Grader(networks, forest).grade(picture, setupOf(options));
    const agreement = agreementOf(await gradeOn(cpu), await gradeOn(gpu));
    all.push(agreement);
    progress.step(agrees(agreement) ? undefined : `${name} differs. ${summary([agreement])}\n`);
  }
  progress.stop();
  const [onGpu, onCpu] = [await networksMs(gpu, options.runs), await networksMs(cpu, options.runs)];
  refuseCpu(gpu);
  const name = PROVIDER_NAMES[gpu.device.provider];
  const isPassed = all.every(agrees) && all.some(({ ious }) => ious.length);
  console.log(summary(all));
  console.log(
    `The finder and ${TIMED_FRUIT} outlines: ${onGpu} on ${name}, ${onCpu} on the CPU (medians of ${options.runs}).`,
  );
  console.log(isPassed ? `${name} grades as the CPU does.` : `${name} was not shown to grade as the CPU does.`);
  process.exitCode = isPassed ? 0 : 1;
}
