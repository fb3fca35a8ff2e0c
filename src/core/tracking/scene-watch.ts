import { resize, sizeWithin } from '../picture/crop';
import type { Picture } from '../picture/picture';

/** Frames are compared in cells large enough to average out sensor noise. */
const CELLS_ACROSS = 96;
const CHANGED_CELL_LEVELS = 24;
const FEWEST_CHANGED_CELLS = 3;
const SETTLE_MS = 300;

function differs(a: Picture, b: Picture): boolean {
  if (a.width !== b.width || a.height !== b.height) return true;
  let changed = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    let most = 0;
    for (let c = at; c < at + 3; c++) most = Math.max(most, Math.abs(a.data[c] - b.data[c]));
    if (most > CHANGED_CELL_LEVELS && ++changed >= FEWEST_CHANGED_CELLS) return true;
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

  hasChanged(frame: Picture, nowMs: number): boolean {
    const cells = resize(frame, sizeWithin(frame, CELLS_ACROSS));
    if (this.reference && !differs(this.reference, cells)) return false;
    this.reference = cells;
    this.changedAtMs = nowMs;
    this.scene++;
    return true;
  }

  isSettled(nowMs: number): boolean {
    return nowMs - this.changedAtMs >= SETTLE_MS;
  }
}
