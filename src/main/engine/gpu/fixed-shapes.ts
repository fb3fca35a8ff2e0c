/**
 * CUDA's provider plans its convolutions afresh whenever a session's input changes shape, which takes far longer than
 * the run. So a session only ever sees one shape, and meets it before any frame does.
 */
import type { Manifest } from '../vision/manifest';
import type { Network } from '../vision/networks';

/** Width and height at which 16:9 and 4:3 pictures are searched. */
const USUAL_SIZES = [
  [160, 90],
  [160, 120],
  [448, 252],
  [448, 336],
  [640, 360],
  [1152, 648],
];
/** Another shape earns a session once the CPU has spent about as long on it as planning takes. */
const EARNING_MS = 1000;
const MOST_SESSIONS = 16;
const OUTLINER_BATCH = 12;

async function warmedUp(open: () => Promise<Network>, shape: number[]): Promise<Network> {
  const network = await open();
  await network(new Uint8Array(shape.reduce((a, b) => a * b)), shape);
  return network;
}

/** The finder attends to its whole input, so padding it to a known shape would move its boxes. The CPU takes rare shapes. */
export async function fixedFinder(
  open: () => Promise<Network>,
  onCpu: Network,
  { sideMultiple }: Manifest['finder'],
): Promise<Network> {
  const sessions = new Map<string, Network>();
  const cpuMs = new Map<string, number>();
  const learn = async (shape: number[]) => sessions.set(shape.join(), await warmedUp(open, shape));
  const padded = (length: number) => Math.ceil(length / sideMultiple) * sideMultiple;
  for (const [width, height] of USUAL_SIZES) await learn([1, padded(height), padded(width), 4]);
  return async (pixels, shape) => {
    const key = shape.join();
    const spentMs = cpuMs.get(key) ?? 0;
    if (spentMs > EARNING_MS && !sessions.has(key) && sessions.size < MOST_SESSIONS) await learn(shape);
    const session = sessions.get(key);
    if (session) return session(pixels, shape);
    const start = performance.now();
    return onCpu(pixels, shape).finally(() => cpuMs.set(key, spentMs + performance.now() - start));
  };
}

/** Crops do not affect each other, so a batch is filled up with blank ones. */
export async function fixedOutliner(open: () => Promise<Network>, { cropPx }: Manifest['outliner']): Promise<Network> {
  const shape = [OUTLINER_BATCH, cropPx, cropPx, 4];
  const network = await warmedUp(open, shape);
  const cropBytes = cropPx * cropPx * 4;
  return async (crops, [count]) => {
    const joined: Float32Array[] = [];
    for (let first = 0; first < count; first += OUTLINER_BATCH) {
      const taken = Math.min(OUTLINER_BATCH, count - first);
      const batch = new Uint8Array(OUTLINER_BATCH * cropBytes);
      batch.set(crops.subarray(first * cropBytes, (first + taken) * cropBytes));
      for (const [i, output] of (await network(batch, shape)).entries()) {
        const each = output.length / OUTLINER_BATCH;
        joined[i] ??= new Float32Array(count * each);
        joined[i].set(output.subarray(0, taken * each), first * each);
      }
    }
    return joined;
  };
}
