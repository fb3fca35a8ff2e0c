import { type Box, boxOverlap } from '@/core/geometry/box';
import type { GradedFruit } from '@/core/grading/fruit';
import type { Picture } from '@/core/picture/picture';
import { encodeFrame } from '../photos/encode';
import type { NewCapture } from '../store/captures';
import type { StoredSetup } from '../store/setups';
import type { Grader } from '../vision/grader';

export type PreparedCapture = Omit<NewCapture, 'source' | 'sourceName'>;

/** A measured frame, held until it is known which of its fruit are to be stored. */
export class FullFrame {
  private photo?: Promise<Buffer>;

  constructor(
    private readonly grader: Grader,
    private readonly picture: Picture,
    private readonly setup: StoredSetup,
    private readonly lotId: string,
    private readonly allFruit: Box[],
  ) {}

  async prepare(fruits: GradedFruit[]): Promise<PreparedCapture> {
    this.photo ??= encodeFrame(this.picture);
    const [photo, capture] = await Promise.all([
      this.photo,
      this.grader.prepareCapture(this.picture, fruits, this.setup),
    ]);
    const otherFruit = this.allFruit.filter((box) => fruits.every((fruit) => boxOverlap(fruit.box, box) < 0.5));
    return { ...capture, photo, lotId: this.lotId, otherFruit };
  }
}
