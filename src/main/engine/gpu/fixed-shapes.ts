/**
 * CUDA's provider plans its convolutions afresh whenever a session's input changes shape, which takes far longer than
 * the run. So each of a few shapes has a session of its own, warmed up at the start, and every input is padded to one.
 */
import { blankPicture } from '@/core/picture/picture';
import type { Manifest } from '../vision/manifest';
import type { Network } from '../vision/networks';

const FINDER_SIDES = [160, 448, 640, 1152, 2304];
const OUTLINER_BATCH = 12;

/** Copies the top left corner of each plane into planes of another size. Widths count elements. */
function copyCorner<Data extends Uint8Array | Float32Array>(
  from: Data,
  into: Data,
  { planes, rows, columns }: Corner,
  fromRow: number,
  intoRow: number,
): Data {
  for (let plane = 0; plane < planes; plane++) {
    for (let row = 0; row < rows; row++) {
      const start = (plane * from.length) / planes + row * fromRow;
      into.set(from.subarray(start, start + columns), (plane * into.length) / planes + row * intoRow);
    }
  }
  return into;
}

interface Corner {
  planes: number;
  rows: number;
  columns: number;
}

async function warmedUp(open: () => Promise<Network>, shape: number[]): Promise<Network> {
  const network = await open();
  await network(new Uint8Array(shape.reduce((a, b) => a * b)), shape);
  return network;
}

export async function fixedFinder(
  open: () => Promise<Network>,
  { stride, sideMultiple }: Manifest['finder'],
): Promise<Network> {
  const sessions = new Map<number, Network>();
  const fitted = (side: number) => Math.ceil(side / sideMultiple) * sideMultiple;
  const sides = FINDER_SIDES.map(fitted);
  for (const side of sides) sessions.set(side, await warmedUp(open, [1, side, side, 4]));
  return async (pixels, [, height, width]) => {
    const needed = Math.max(width, height);
    const side = sides.find((each) => each >= needed) ?? needed;
    const network = sessions.get(side) ?? (await open());
    sessions.set(side, network);
    const padded = blankPicture(side, side).data;
    copyCorner(pixels, padded, { planes: 1, rows: height, columns: width * 4 }, width * 4, side * 4);
    const [rows, columns, across] = [height / stride, width / stride, side / stride];
    return (await network(padded, [1, side, side, 4])).map((cells) => {
      const planes = cells.length / across ** 2;
      return copyCorner(cells, new Float32Array(planes * rows * columns), { planes, rows, columns }, across, columns);
    });
  };
}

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
