/** Left, top, width, height. The top left corner of the first pixel is (0, 0), so its centre is (0.5, 0.5). */
export type Box = [x: number, y: number, width: number, height: number];

export function boxCentre([x, y, width, height]: Box): [number, number] {
  return [x + width / 2, y + height / 2];
}

export function boxAround([x, y]: [number, number], width: number, height = width): Box {
  return [x - width / 2, y - height / 2, width, height];
}

export function longerSide(box: Box): number {
  return Math.max(box[2], box[3]);
}

export function growBox([x, y, width, height]: Box, margin: number): Box {
  return [x - margin, y - margin, width + 2 * margin, height + 2 * margin];
}

/** The part of a box that lies within a picture. */
export function clipBox([x, y, width, height]: Box, picture: { width: number; height: number }): Box {
  const [left, top] = [Math.max(0, x), Math.max(0, y)];
  return [left, top, Math.min(picture.width, x + width) - left, Math.min(picture.height, y + height) - top];
}

export function scaleBox([x, y, width, height]: Box, factor: number): Box {
  return [x * factor, y * factor, width * factor, height * factor];
}

export function boxContains(box: Box, point: [number, number]): boolean {
  return point[0] >= box[0] && point[0] <= box[0] + box[2] && point[1] >= box[1] && point[1] <= box[1] + box[3];
}

/** Intersection over union. */
export function boxOverlap(a: Box, b: Box): number {
  const width = Math.min(a[0] + a[2], b[0] + b[2]) - Math.max(a[0], b[0]);
  const height = Math.min(a[1] + a[3], b[1] + b[3]) - Math.max(a[1], b[1]);
  if (width <= 0 || height <= 0) return 0;
  return (width * height) / (a[2] * a[3] + b[2] * b[3] - width * height);
}
