import type { LiveFruit, LiveUpdate } from '@/contract/live';

import { type Box, boxCentre, boxOverlap, longerSide, scaleBox } from '@/core/geometry/box';
import { everyNth, type Outline, scale, translate } from '@/core/geometry/outline';
import { flagsOf, type GradedFruit } from '@/core/grading/fruit';
import { round } from '@/core/numbers';
import { longerSideOf, type Picture, type Size } from '@/core/picture/picture';
import type { Detection } from '@/core/segmentation/instance';
import { SceneWatch } from '@/core/tracking/scene-watch';
import { type Track, Tracker } from '@/core/tracking/tracker';
import { findAtSide } from './find';
import type { Networks } from './networks';
import { outlineFruit } from './outline';
import { COARSE_SIDE } from './segment';

/** How a fruit looked when it was last outlined, and where it then lay. A vetoed detection has no `fruit`. */
interface Look {
  box: Box;
  fruit?: Omit<LiveFruit, 'trackId'>;
}

/** A fruit that overlaps its last look by less than this may have rolled, and is outlined again. */
const SAME_LOOK_OVERLAP = 0.7;
/** Fruit smaller than this in the small frame would be lost if it were shrunk further. */
const SMALL_FRUIT_PX = 50;
/** Light drifts too slowly to count as movement, so a still bench is measured again this often. */
const MEASURE_AGAIN_MS = 5000;
/** Fruit that never come to rest, in a hand or on a belt, still get their labels. */
const MEASURE_MOVING_MS = 600;

function thinned(outline: Outline): Outline {
  return everyNth(outline, 4);
}

function liveFruitOf({ id, box, known }: Track<Look>): LiveFruit[] {
  if (!known?.fruit) return [];
  const [now, then] = [boxCentre(box), boxCentre(known.box)];
  const moved = translate(known.fruit.outline, now[0] - then[0], now[1] - then[1]);
  return [{ ...known.fruit, trackId: id, outline: moved.map(([x, y]) => [round(x, 1), round(y, 1)]) }];
}

/**
 * What one camera shows. While things move, small frames keep outlines on the fruit. Labels come from full
 * frames, asked for now and then and as soon as the bench is still, so they are the ones that a capture would store.
 */
export class LiveView {
  private readonly watch = new SceneWatch();
  private readonly tracker = new Tracker<Look>();
  private shown: Track<Look>[] = [];
  private size: Size = { width: 0, height: 0 };
  private measuredScene = -1;
  private measuredAtMs = 0;

  constructor(private readonly networks: Networks) {}

  get scene(): number {
    return this.watch.scene;
  }

  async see(frame: Picture, nowMs: number): Promise<LiveUpdate> {
    this.size = { width: frame.width, height: frame.height };
    if (this.watch.hasChanged(frame, nowMs)) await this.follow(frame, nowMs);
    return { ...this.size, fruits: this.shown.flatMap(liveFruitOf), wantsFullFrame: this.isMeasureDue(nowMs) };
  }

  /** Takes the grades of a full frame that was taken at `scene`. */
  showGraded(graded: GradedFruit[], fullWidth: number, scene: number, nowMs: number): void {
    const zoom = this.size.width / fullWidth;
    this.measuredScene = scene;
    this.measuredAtMs = nowMs;
    this.shown = this.tracker.update(
      graded.map(({ box }) => scaleBox(box, zoom)),
      nowMs,
    );
    for (const [i, fruit] of graded.entries()) {
      const measured = {
        ripeness: fruit.ripeness,
        blossomAngle: fruit.pose.blossomAngle,
        note: fruit.blossomEnd?.note ?? null,
        diameterMm: fruit.size.value?.diameterMm ?? null,
        flags: flagsOf(fruit),
        conformity: fruit.conformity,
      };
      const outline = scale(thinned(fruit.outline), zoom);
      this.shown[i].known = { box: this.shown[i].box, fruit: { outline, measured } };
    }
  }

  /** For when the same scene would now be graded differently. */
  forgetGrades(): void {
    this.measuredScene = -1;
  }

  private isMeasureDue(nowMs: number): boolean {
    const ageMs = nowMs - this.measuredAtMs;
    if (this.measuredScene === this.scene) return ageMs > MEASURE_AGAIN_MS;
    return this.watch.isSettled(nowMs) || (this.shown.length > 0 && ageMs > MEASURE_MOVING_MS);
  }

  private async follow(frame: Picture, nowMs: number): Promise<void> {
    const hasSmallFruit = this.shown.some(({ box }) => longerSide(box) < SMALL_FRUIT_PX);
    const found = await findAtSide(this.networks, frame, hasSmallFruit ? longerSideOf(frame) : COARSE_SIDE);
    this.shown = this.tracker.update(
      found.map(({ box }) => box),
      nowMs,
    );
    const isStale = ({ box, known }: Track<Look>) => !known || boxOverlap(box, known.box) < SAME_LOOK_OVERLAP;
    await this.lookAgain(
      frame,
      this.shown.filter(isStale),
      found.filter((_, i) => isStale(this.shown[i])),
    );
  }

  private async lookAgain(frame: Picture, tracks: Track<Look>[], detections: Detection[]): Promise<void> {
    const instances = await outlineFruit(this.networks, frame, detections);
    for (const track of tracks) {
      const outline = instances.find(({ box }) => boxOverlap(box, track.box) > 0.5)?.outline;

      const fruit = outline && { ...track.known?.fruit, outline: thinned(outline) };
      track.known = { box: track.box, fruit };
    }
  }
}
