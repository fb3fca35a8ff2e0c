import type { Box } from '@/core/geometry/box';
import { times } from '@/core/numbers';
import { crop } from '@/core/picture/crop';
import { blankPicture, longerSideOf, type Picture } from '@/core/picture/picture';
import type { Detection } from '@/core/segmentation/instance';
import { withoutRepeatedBoxes } from '@/core/segmentation/suppress';
import type { Networks } from './networks';

/** One pass of the finder over a window of a picture, magnified by `zoom`. Boxes are in pixels of the picture. */
export async function findInWindow(
  networks: Networks,
  picture: Picture,
  window: Box,
  zoom: number,
): Promise<Detection[]> {
  const { finder, thresholds } = networks.manifest;
  const size = { width: Math.max(1, Math.round(window[2] * zoom)), height: Math.max(1, Math.round(window[3] * zoom)) };
  const padded = (length: number) => Math.ceil(length / finder.sideMultiple) * finder.sideMultiple;
  const frame = crop(picture, window, size, blankPicture(padded(size.width), padded(size.height)));
  const [cells, classes] = await networks.finder(frame.data, [1, frame.height, frame.width, 4]);
  const [columns, count] = [frame.width / finder.stride, cells.length / 5];
  const [zoomX, zoomY] = [window[2] / size.width, window[3] / size.height];
  // The final score is a geometric mean, so a weaker centre cannot reach the threshold.
  const weakest = thresholds.score ** 2;
  const found: Detection[] = [];
  for (let cell = 0; cell < count; cell++) {
    if (cells[cell] <= weakest) continue;
    const [left, top, right, bottom] = [1, 2, 3, 4].map((plane) => cells[plane * count + cell]);
    const x = ((cell % columns) + 0.5) * finder.stride;
    const y = (Math.floor(cell / columns) + 0.5) * finder.stride;
    const box: Box = [
      window[0] + (x - left) * zoomX,
      window[1] + (y - top) * zoomY,
      (left + right) * zoomX,
      (top + bottom) * zoomY,
    ];
    const classShares = classes && times(classes.length / count, (plane) => classes[plane * count + cell]);
    found.push({ box, score: cells[cell], ...(classShares && { classShares }) });
  }
  return withoutRepeatedBoxes(found, thresholds.boxOverlap);
}

/** The same over a whole picture, with its longer side brought to `side`. */
export function findAtSide(networks: Networks, picture: Picture, side: number): Promise<Detection[]> {
  const { width, height } = picture;
  return findInWindow(networks, picture, [0, 0, width, height], side / longerSideOf(picture));
}
