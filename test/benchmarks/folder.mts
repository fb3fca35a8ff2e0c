/** `lyco grade` on a folder of twelve-megapixel JPEGs, beside decoding them alone. Linux only, for its /proc. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { linkSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import sharp from 'sharp';
import { round, times } from '@/core/numbers';
import { openNetworks } from '@/main/engine/vision/networks';
import { composeTray, realCutouts } from '../support/dense-tray';
import { scratchFolder } from '../support/lyco';

const PHOTOS = Number(process.argv[2] ?? 500);
const DISTINCT = 5;
const SIZE = { width: 4000, height: 3000, channels: 3 } as const;

/** Real fruit on a plain bench, enlarged, with a sensor's noise so that the files are as heavy as a camera's. */
async function writeFolder(cutouts: Buffer[], fruit: number): Promise<string[]> {
  const folder = scratchFolder();
  const noise = await sharp({
    create: { ...SIZE, background: 'grey', noise: { type: 'gaussian', mean: 128, sigma: 6 } },
  })
    .raw()
    .toBuffer();
  const files = times(PHOTOS, (i) => path.join(folder, `${i}.jpg`));
  for (const [i, file] of files.entries()) {
    if (i >= DISTINCT) linkSync(files[i % DISTINCT], file);
    else {
      await sharp(await composeTray(cutouts, fruit, 260, i))
        .resize(SIZE.width, SIZE.height, { position: 'left' })
        .composite([{ input: noise, raw: SIZE, blend: 'hard-light' }])
        .jpeg({ quality: 93 })
        .toFile(file);
    }
  }
  return files;
}

async function decodingSeconds(files: string[]): Promise<number> {
  const [start, queue] = [performance.now(), files.values()];
  const decodeSome = async () => {
    for (const file of queue) await sharp(file).raw().toBuffer();
  };
  await Promise.all(times(availableParallelism(), decodeSome));
  return (performance.now() - start) / 1000;
}

async function grading(folder: string): Promise<{ seconds: number; peakMb: number[] }> {
  const start = performance.now();
  const child = spawn(process.execPath, ['out/main/lyco.js', 'grade', '--json', '--device', 'cpu', folder], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const peakMb: number[] = [];
  const watch = setInterval(() => {
    const kilobytes = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))?.[1];
    if (kilobytes) peakMb.push(Math.round(Number(kilobytes) / 1000));
  }, 200);
  await once(child, 'exit').finally(() => clearInterval(watch));
  return { seconds: (performance.now() - start) / 1000, peakMb };
}

const cutouts = await realCutouts(await openNetworks('bench', 'cpu'));
const rows: object[] = [];
for (const fruit of [1, 12]) {
  const files = await writeFolder(cutouts, fruit);
  const decoding = await decodingSeconds(files);
  const { seconds, peakMb } = await grading(path.dirname(files[0]));
  rows.push({
    photos: PHOTOS,
    fruit,
    'decoding s': round(decoding, 1),
    'lyco grade s': round(seconds, 1),
    ratio: round(seconds / decoding, 2),
    'peak MB halfway': peakMb[peakMb.length >> 1],
    'peak MB': peakMb.at(-1),
  });
  rmSync(path.dirname(files[0]), { recursive: true });
}
console.table(rows);
