import type { Box } from '@/core/geometry/box';
import { resize, sizeWithin } from '@/core/picture/crop';
import { blankPicture, type Picture, type Size } from '@/core/picture/picture';
import type { Detection } from '@/core/segmentation/instance';
import { withoutRepeatedBoxes } from '@/core/segmentation/suppress';
import type { Networks } from './networks';

/** One pass of the finder, with the longer side brought to `side`. Boxes are in pixels of `original`. */
export async function findAtSide(
  networks: Networks,
  picture: Picture,
  side: number,
  original: Size = picture,
): Promise<Detection[]> {
  const { finder, thresholds } = networks.manifest;
  const size = sizeWithin(picture, side);
  const padded = (length: number) => Math.ceil(length / finder.sideMultiple) * finder.sideMultiple;
  const frame = resize(picture, size, blankPicture(padded(size.width), padded(size.height)));
  const [cells] = await networks.finder(frame.data, [1, frame.height, frame.width, 4]);
  const [columns, count] = [frame.width / finder.stride, cells.length / 5];
  const [zoomX, zoomY] = [original.width / size.width, original.height / size.height];
  // The final score is a geometric mean, so a weaker centre cannot reach the threshold.
  const weakest = thresholds.score ** 2;
  const found: Detection[] = [];
  for (let cell = 0; cell < count; cell++) {
    if (cells[cell] <= weakest) continue;
    const [left, top, right, bottom] = [1, 2, 3, 4].map((plane) => cells[plane * count + cell]);
    const x = ((cell % columns) + 0.5) * finder.stride;
    const y = (Math.floor(cell / columns) + 0.5) * finder.stride;
    const box: Box = [(x - left) * zoomX, (y - top) * zoomY, (left + right) * zoomX, (top + bottom) * zoomY];
    found.push({ box, score: cells[cell] });
  }
  return withoutRepeatedBoxes(found, thresholds.boxOverlap);
}
