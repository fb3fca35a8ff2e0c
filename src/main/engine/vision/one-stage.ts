import type { Box } from '@/core/geometry/box';
import { bounds, type Outline } from '@/core/geometry/outline';
import { mean, times } from '@/core/numbers';
import { crop, sizeWithin } from '@/core/picture/crop';
import { blankPicture, type Picture } from '@/core/picture/picture';
import type { Instance } from '@/core/segmentation/instance';
import { cellsOf, maskOfOutlines } from '@/core/segmentation/mask';
import { blobsOf, placeBlob, traceLogits } from '@/core/segmentation/trace';
import type { OneStageManifest } from './manifest';
import type { OneStage } from './networks';

interface Found {
  outline: Outline | undefined;
  label: number;
  score: number;
}

/** Picture pixels to one pixel of the graph's input, across and down. */
type Zoom = [number, number];

/** A semantic network knows no individuals: each blob of a class is one, scored by its mean probability. */
function fromClassMaps([margins, probabilities]: Float32Array[], manifest: OneStageManifest, zoom: Zoom): Found[] {
  const side = manifest.network.inputPx;
  const window: Box = [0, 0, side * zoom[0], side * zoom[1]];
  return manifest.classes.flatMap((_name, label) => {
    const start = label * side * side;
    return blobsOf(margins.subarray(start, start + side * side), side).map((ring) => {
      const cells = cellsOf(maskOfOutlines([ring], { width: side, height: side }), side);
      const own = cells.filter((cell) => margins[start + cell] > 0).map((cell) => probabilities[start + cell]);
      return { outline: placeBlob(ring, side, window), label, score: mean(own) };
    });
  });
}

function fromMaskRcnn([windows, labels, scores, logits]: Float32Array[], [zoomX, zoomY]: Zoom): Found[] {
  const cells = logits.length / scores.length;
  return times(scores.length, (i) => {
    const [left, top, right, bottom] = windows.subarray(4 * i, 4 * i + 4);
    const window: Box = [left * zoomX, top * zoomY, (right - left) * zoomX, (bottom - top) * zoomY];
    const outline = traceLogits(logits.subarray(i * cells, (i + 1) * cells), Math.sqrt(cells), window);
    return { outline, label: labels[i], score: scores[i] };
  });
}

export async function runOneStage({ manifest, network }: OneStage, picture: Picture): Promise<Instance[]> {
  const [size, side] = [sizeWithin(picture, manifest.side), manifest.network.inputPx];
  const frame = crop(picture, [0, 0, picture.width, picture.height], size, blankPicture(side, side));
  const outputs = await network(frame.data, [1, side, side, 4]);
  const zoom: Zoom = [picture.width / size.width, picture.height / size.height];
  const found = manifest.kind === 'semantic' ? fromClassMaps(outputs, manifest, zoom) : fromMaskRcnn(outputs, zoom);
  return found.flatMap(({ outline, label, score }) => {
    if (!outline || !(score > manifest.thresholds.score)) return [];
    const box = bounds(outline);
    // The black that squares the input is no part of the photo.
    if (box[0] + box[2] / 2 > picture.width || box[1] + box[3] / 2 > picture.height) return [];
    return [{ outline, box, score, ...(manifest.classes.length > 1 && { className: manifest.classes[label] }) }];
  });
}
