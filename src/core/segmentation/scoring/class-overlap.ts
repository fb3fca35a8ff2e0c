import { times } from '../../numbers';
import type { Size } from '../../picture/picture';
import { cellsOf, type Mask } from '../mask';

interface Painted {
  label: number;
  mask?: Mask;
  score?: number;
}

/** Zero for the background and label + 1 elsewhere. The surer thing lies on top, or else the smaller. */
function classMap(things: readonly Painted[], { width, height }: Size): Uint8Array {
  const map = new Uint8Array(width * height);
  const size = ({ mask }: Painted) => mask?.cells.length ?? 0;
  for (const { label, mask } of things.toSorted((a, b) => (a.score ?? 1) - (b.score ?? 1) || size(b) - size(a))) {
    for (const cell of mask ? cellsOf(mask, width) : []) map[cell] = label + 1;
  }
  return map;
}

/** The ripeness paper's IoU and Dice: of each class's pixels, over all photos. */
export class ClassOverlap {
  private readonly shared: Float64Array;
  private readonly either: Float64Array;

  constructor(private readonly classCount: number) {
    [this.shared, this.either] = times(2, () => new Float64Array(classCount + 1));
  }

  add(guesses: readonly Painted[], truths: readonly Painted[], picture: Size): void {
    const [ours, theirs] = [classMap(guesses, picture), classMap(truths, picture)];
    for (let cell = 0; cell < ours.length; cell++) {
      this.either[ours[cell]]++;
      if (ours[cell] === theirs[cell]) this.shared[ours[cell]]++;
      else this.either[theirs[cell]]++;
    }
  }

  /** Null for a class that is neither labelled nor found. */
  result(): ({ iou: number; dice: number } | null)[] {
    return times(this.classCount, (label) => {
      const [shared, either] = [this.shared[label + 1], this.either[label + 1]];
      return either ? { iou: shared / either, dice: (2 * shared) / (shared + either) } : null;
    });
  }
}
