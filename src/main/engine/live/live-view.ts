import { type Frame, SMALL_FRAME_SIDE } from '@/contract/live';
import { boxOverlap, longerSide } from '@/core/geometry/box';
import { resize, sizeWithin } from '@/core/picture/crop';
import { longerSideOf, type Picture, type Size } from '@/core/picture/picture';
import { type PictureFault, pictureFault } from '@/core/picture/quality';
import type { Detection } from '@/core/segmentation/instance';
import { HandWatch } from '@/core/tracking/hand-watch';
import { cellsOf, SceneWatch } from '@/core/tracking/scene-watch';
import { type Sighting, sightingOf } from '@/core/tracking/sighting';
import { type Ended, Tracker } from '@/core/tracking/tracker';
import { findAtSide } from '../vision/find';
import type { Networks } from '../vision/networks';
import { outlineFruit } from '../vision/outline';
import { COARSE_SIDE } from '../vision/segment';
import { type Known, type KnownTrack, knownOf, thinned } from './known';

/** A fruit whose box has changed this much since it was outlined may have rolled, and is outlined again. */
const SAME_SHAPE_OVERLAP = 0.85;
/** Fruit smaller than this in the small frame would be lost if it were shrunk further. */
const SMALL_FRUIT_PX = 50;
const JUDGE_PICTURE_MS = 500;
/** No hand stays this still for this long, so it is a label, a crate or a new mat. */
const NO_HAND_AFTER_MS = 20_000;

function isStale({ box, known }: KnownTrack): boolean {
  if (!known?.shown) return true;
  const [, , width, height] = known.shown.box;
  // What the outliner vetoed is asked about again once it has moved.
  const then = known.shown.outline ? ([box[0], box[1], width, height] as const) : known.shown.box;
  return boxOverlap(box, [...then]) < SAME_SHAPE_OVERLAP;
}

/** What one camera shows, from its small frames: the fruit and their tracks, any hand, and the picture's faults. */
export class LiveView {
  readonly hands = new HandWatch();
  size: Size = { width: 0, height: 0 };
  /** The tracks of the fruit that are now in sight. */
  inSight: KnownTrack[] = [];
  fault?: PictureFault;
  private readonly watch = new SceneWatch();
  private readonly tracker = new Tracker<Known>();
  private judgedAtMs = -Infinity;

  constructor(private readonly networks: Networks) {}

  get nowMs(): number {
    return this.tracker.nowMs;
  }

  get scene(): number {
    return this.watch.scene;
  }

  get tracks(): readonly KnownTrack[] {
    return this.tracker.tracks;
  }

  get isStill(): boolean {
    return this.watch.isSettled(this.nowMs);
  }

  /** Whether a full frame shows the scene that has come to rest, and not one that has begun to move again. */
  isStillIn(picture: Picture): boolean {
    return this.isStill && this.watch.showsSameScene(picture);
  }

  /** Gives the tracks that have ended with this frame. */
  async see(frame: Frame): Promise<Ended<Known>[]> {
    const [cells, wasStill] = [cellsOf(frame), this.isStill];
    this.size = { width: frame.width, height: frame.height };
    if (this.watch.hasChanged(cells, frame.atMs)) await this.follow(frame, cells);
    else this.tracker.rest(frame.atMs);
    if (this.watch.isSettled(frame.atMs, NO_HAND_AFTER_MS)) this.hands.acceptAsBench();
    if (frame.atMs - this.judgedAtMs > JUDGE_PICTURE_MS || this.isStill !== wasStill) this.judgePicture(frame);
    return this.tracker.takeEnded(this.size, (box) => this.hands.shareRound(box) > 0.2);
  }

  async seeShrunk(full: Frame): Promise<void> {
    await this.see({ ...resize(full, sizeWithin(full, SMALL_FRAME_SIDE)), atMs: full.atMs });
  }

  /** Takes the fruit of a full frame, which finds some that a small one cannot, and gives their tracks. */
  adopt(sightings: Sighting[]): KnownTrack[] {
    this.inSight = this.tracker.update(sightings, this.size, this.nowMs);

    return this.inSight;
  }

  private judgePicture(frame: Frame): void {
    const fruit = this.inSight.filter(({ known }) => known?.shown?.outline).map(({ box }) => box);
    const fault = pictureFault(frame, fruit);
    // Whatever moves is blurred, and that is no fault until it comes to rest.
    this.fault = fault === 'blur' && !this.isStill && this.fault !== 'blur' ? undefined : fault;
    this.judgedAtMs = frame.atMs;
  }

  private async follow(frame: Frame, cells: Picture): Promise<void> {
    const hasSmallFruit = this.inSight.some(({ box, atEdge }) => !atEdge && longerSide(box) < SMALL_FRUIT_PX);
    const found = await findAtSide(this.networks, frame, hasSmallFruit ? longerSideOf(frame) : COARSE_SIDE);
    const tracks = this.tracker.update(
      found.map(({ box }) => sightingOf(frame, box)),
      this.size,
      frame.atMs,
    );
    await this.outlineAgain(
      frame,
      tracks.filter(isStale),
      found.filter((_, i) => isStale(tracks[i])),
    );
    this.inSight = tracks;
    const fruit = tracks.filter(({ known, atEdge }) => known?.shown?.outline || atEdge);
    this.hands.see(
      cells,
      fruit.map(({ box }) => box),
      frame.width,
    );
  }

  private async outlineAgain(frame: Picture, tracks: KnownTrack[], detections: Detection[]): Promise<void> {
    const instances = await outlineFruit(this.networks, frame, detections);
    for (const [i, track] of tracks.entries()) {
      const { box } = detections[i];
      const outline = instances.find((instance) => boxOverlap(instance.box, box) > 0.5)?.outline;
      knownOf(track).shown = { box, outline: outline && thinned(outline) };
    }
  }
}
