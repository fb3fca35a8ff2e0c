import type { Point } from '../geometry/outline';

export interface Blob {
  centre: Point;
  area: number;
  /** Its area over that of the ellipse with the same moments: 1 for a dot, 0.95 for a square, less if ragged. */
  solidity: number;
  /** Short axis over long. */
  roundness: number;
}

/** The connected regions of a mask, which is cleared as they are found. Those on the border are left out. */
export function findBlobs(mask: Uint8Array, width: number, smallestArea: number): Blob[] {
  const blobs: Blob[] = [];
  const stack: number[] = [];
  for (let seed = mask.indexOf(1); seed >= 0; seed = mask.indexOf(1, seed)) {
    let [area, sumX, sumY, sumXX, sumYY, sumXY, onBorder] = [0, 0, 0, 0, 0, 0, false];
    mask[seed] = 0;
    for (let cell: number | undefined = seed; cell !== undefined; cell = stack.pop()) {
      const x = cell % width;
      const y = (cell - x) / width;
      area++;
      sumX += x;
      sumY += y;
      sumXX += x * x;
      sumYY += y * y;
      sumXY += x * y;
      onBorder ||= x === 0 || x === width - 1 || y === 0 || cell + width >= mask.length;
      for (const next of [cell - 1, cell + 1, cell - width, cell + width]) {
        if (mask[next] !== 1) continue;
        mask[next] = 0;
        stack.push(next);
      }
    }
    if (area < smallestArea || onBorder) continue;
    const [x, y] = [sumX / area, sumY / area];
    const [xx, yy, xy] = [sumXX / area - x * x + 1 / 12, sumYY / area - y * y + 1 / 12, sumXY / area - x * y];
    const spread = Math.hypot(xx - yy, 2 * xy);
    const solidity = area / (4 * Math.PI * Math.sqrt(xx * yy - xy * xy));
    blobs.push({
      centre: [x + 0.5, y + 0.5],
      area,
      solidity,
      roundness: Math.sqrt((xx + yy - spread) / (xx + yy + spread)),
    });
  }
  return blobs;
}
