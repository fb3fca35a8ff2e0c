import type { GradedFruit } from '@/core/grading/fruit';
import { type BenchSetup, gradeInstances } from '@/core/grading/grade';
import type { Picture } from '@/core/picture/picture';
import { encodeThumbnail } from '../photos/encode';
import type { LoadedForest } from '../shape/forest-file';
import type { NewCapture } from '../store/captures';
import type { StoredSetup } from '../store/setups';
import type { Networks } from './networks';
import { segment } from './segment';

/** All of a capture that comes from the picture. */
export type GradedCapture = Omit<NewCapture, 'lotId' | 'source' | 'sourceName' | 'photo'>;

/** The one way from a picture to graded fruit, for the window and the command line alike. */
export class Grader {
  constructor(
    readonly networks: Networks,
    public forest: LoadedForest,
  ) {}

  async grade(picture: Picture, setup: BenchSetup): Promise<GradedFruit[]> {
    return gradeInstances(picture, await segment(this.networks, picture), setup, this.forest);
  }

  async prepareCapture(picture: Picture, graded: GradedFruit[], setup: StoredSetup): Promise<GradedCapture> {
    const withThumbnail = async (fruit: GradedFruit) => ({
      fruit,
      thumbnail: await encodeThumbnail(picture, fruit.box),
    });
    return {
      width: picture.width,
      height: picture.height,
      convention: setup.convention,
      mmPerPx: setup.mmPerPx ?? null,
      calibrationId: setup.calibration?.id ?? null,
      specificationId: setup.specificationId ?? null,
      modelSha256: this.networks.sha256,
      forestSha256: this.forest.sha256,
      fruits: await Promise.all(graded.map(withThumbnail)),
    };
  }
}
