import type { Outline, Point } from '../geometry/outline';

/** Right, down, left and up. */
const STEP_X = [1, 0, -1, 0];
const STEP_Y = [0, 1, 0, -1];
const LEFT = 2;

/**
 * The closed lines on which a square of values crosses zero, by marching squares, with cell centres at +0.5. Outer
 * lines run clockwise on a screen, and those of holes against it. Only the cells along each line are visited, which
 * for a fruit is some twenty times faster than a general contouring library.
 */
export function zeroLines(values: Float32Array, side: number): Outline[] {
  const isWithin = (x: number, y: number) => x >= 0 && y >= 0 && x < side && y < side;
  const isInside = (x: number, y: number) => isWithin(x, y) && values[y * side + x] >= 0;
  const passedOnLeft = new Uint8Array(values.length);

  /** Between an inside cell and the outside one that it faces. */
  function crossing(x: number, y: number, facing: number): Point {
    const [dx, dy, here] = [STEP_X[facing], STEP_Y[facing], values[y * side + x]];
    const share = isWithin(x + dx, y + dy) ? here / (here - values[(y + dy) * side + x + dx]) : 0.5;
    return [x + 0.5 + dx * share, y + 0.5 + dy * share];
  }

  function follow(startX: number, startY: number): Outline {
    const line: Outline = [];
    let [x, y, facing] = [startX, startY, LEFT];
    do {
      if (facing === LEFT) passedOnLeft[y * side + x] = 1;
      line.push(crossing(x, y, facing));
      const ahead = (facing + 1) % 4;
      if (isInside(x + STEP_X[ahead], y + STEP_Y[ahead])) {
        x += STEP_X[ahead];
        y += STEP_Y[ahead];
        if (!isInside(x + STEP_X[facing], y + STEP_Y[facing])) continue;
        x += STEP_X[facing];
        y += STEP_Y[facing];
        facing = (facing + 3) % 4;
      } else facing = ahead;
    } while (x !== startX || y !== startY || facing !== LEFT);
    return line;
  }

  const lines: Outline[] = [];
  for (let y = 0; y < side; y++) {
    for (let x = 0, at = y * side; x < side; x++, at++) {
      if (values[at] >= 0 && !(x > 0 && values[at - 1] >= 0) && !passedOnLeft[at]) lines.push(follow(x, y));
    }
  }
  return lines;
}
