/** The libraries that CUDA needs besides the driver. They are too large to ship, and come from their makers' Python wheels. */
import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import envPaths from 'env-paths';
import { z } from 'zod';
import pinned from '../../../../resources/cuda.json';

export type CudaPack = typeof pinned;
export type Wheel = CudaPack['wheels'][number];

export const CUDA_PACK: CudaPack = pinned;
export const RECEIPT = 'installed.json';

const receiptSchema = z.object({
  format: z.literal(1),
  versions: z.record(z.string(), z.string()),
  bytes: z.record(z.string(), z.int()),
});
export type Receipt = z.infer<typeof receiptSchema>;

/** The user's own, so that installing needs no administrator, and apart from the data, which is backed up. */
export function gpuFolder(): string {
  return path.resolve(process.env.LYCO_GPU_DIR ?? envPaths('lyco-gpu', { suffix: '' }).data);
}

export function readReceipt(folder: string): Receipt | undefined {
  try {
    return receiptSchema.parse(JSON.parse(readFileSync(path.join(folder, RECEIPT), 'utf8')));
  } catch {
    return undefined;
  }
}

/** Why this wheel's libraries cannot be used, if they cannot. Loading one that is cut short would crash the process. */
export function faultOfWheel(folder: string, receipt: Receipt | undefined, wheel: Wheel): string | undefined {
  const installed = receipt?.versions[wheel.package];
  if (!installed) return `${wheel.package} is not installed`;
  if (installed !== wheel.version) return `${wheel.package} is ${installed}, and this Lyco needs ${wheel.version}`;
  const sizeOf = (name: string) => statSync(path.join(folder, name), { throwIfNoEntry: false })?.size;
  const spoilt = wheel.libraries.find((name) => sizeOf(name) !== receipt.bytes[name]);
  return spoilt && `${spoilt} is missing or damaged`;
}
