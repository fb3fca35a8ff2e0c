import { polygonContains } from 'd3-polygon';
import type { Box } from '@/core/geometry/box';
import type { Point } from '@/core/geometry/outline';
import type { GradedFruit } from '@/core/grading/fruit';
import { type BenchSetup, gradeInstances } from '@/core/grading/grade';
import type { Picture } from '@/core/picture/picture';
import type { Instance } from '@/core/segmentation/instance';
import { encodeThumbnail } from '../photos/encode';
import type { LoadedForest } from '../shape/forest-file';
import type { NewCapture } from '../store/captures';
import type { StoredSetup } from '../store/setups';
import type { Model, Networks } from './networks';
import { outlineFruit } from './outline';
import { outlineAtPoint } from './pointed-fruit';
import { segment, withTrueEdge } from './segment';

/** Stands for the finder's score of a fruit that it has found in frame after frame. */
const TRACKED_SCORE = 0.8;

/** All of a capture that comes from the picture. */
export type GradedCapture = Omit<NewCapture, 'lotId' | 'source' | 'sourceName' | 'photo'>;

/** The one way from a picture to graded fruit, for the window and the command line alike. */
export class Grader<M extends Model = Networks> {
  constructor(
    readonly networks: M,
    public forest: LoadedForest,
  ) {}

  async grade(picture: Picture, setup: BenchSetup): Promise<GradedFruit[]> {
    return gradeInstances(picture, await segment(this.networks, picture), setup, this.forest);
  }

  /** Every fruit, and the one at `point` even if the finder misses it. */
  async segmentWith(this: Grader, picture: Picture, point?: Point): Promise<Instance[]> {
    const found = await segment(this.networks, picture);
    if (!point || found.some(({ outline }) => polygonContains(outline, point))) return found;
    return [...found, await outlineAtPoint(this.networks, picture, point, found)];
  }

  gradeOutlined(
    picture: Picture,
    instances: Instance[],
    setup: BenchSetup,
    isCovered: (box: Box) => boolean,
  ): GradedFruit[] {
    return gradeInstances(picture, instances, setup, this.forest, isCovered);
  }

  /** For fruit whose places are known from tracking, so that nothing has to be searched for. */
  async gradeAt(
    this: Grader,
    picture: Picture,
    boxes: Box[],
    setup: BenchSetup,
    isCovered: (box: Box) => boolean,
  ): Promise<GradedFruit[]> {
    const traced = await outlineFruit(
      this.networks,
      picture,
      boxes.map((box) => ({ box, score: TRACKED_SCORE })),
    );
    return this.gradeOutlined(
      picture,
      traced.map((instance) => withTrueEdge(picture, instance)),
      setup,
      isCovered,
    );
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
