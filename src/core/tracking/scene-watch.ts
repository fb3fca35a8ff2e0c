import { resize, sizeWithin } from '../picture/crop';
import type { Picture } from '../picture/picture';

/** Frames are compared in cells large enough to average out sensor noise. */
const CELLS_ACROSS = 96;
const MOVEMENT = { levels: 24, cells: 3 };
/** A full frame and a small one are sampled differently, so their sharp edges never quite agree. */
const ANOTHER_SCENE = { levels: 60, cells: 12 };
const SETTLE_MS = 400;

export function cellsOf(frame: Picture): Picture {
  return resize(frame, sizeWithin(frame, CELLS_ACROSS));
}

function differs(a: Picture | undefined, b: Picture, by: typeof MOVEMENT): boolean {
  if (a?.width !== b.width || a.height !== b.height) return true;
  let changed = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    let most = 0;
    for (let c = at; c < at + 3; c++) most = Math.max(most, Math.abs(a.data[c] - b.data[c]));
    if (most > by.levels && ++changed >= by.cells) return true;
  }
  return false;
}

/** Tells whether anything on the bench has moved, so that a still bench costs no inference. */
export class SceneWatch {
  /** Rises with every change. */
  scene = 0;
  private changedAtMs = 0;
  /** The frame of the last change and not the last frame, so that a slow creep adds up. */
  private reference?: Picture;

  showsSameScene(fullFrame: Picture): boolean {
    return !differs(this.reference, cellsOf(fullFrame), ANOTHER_SCENE);
  }

  hasChanged(cells: Picture, nowMs: number): boolean {
    if (!differs(this.reference, cells, MOVEMENT)) return false;
    this.reference = cells;
    this.changedAtMs = nowMs;
    this.scene++;
    return true;
  }

  isSettled(nowMs: number, forMs = SETTLE_MS): boolean {
    return nowMs - this.changedAtMs >= forMs;
  }
}
