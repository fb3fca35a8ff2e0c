import type { Counted, Frame } from '@/contract/live';
import type { Interval, Present } from '@/core/counting/ledger';
import { lookOf } from '@/core/counting/look';
import { type Box, longerSide, scaleBox } from '@/core/geometry/box';
import type { Point } from '@/core/geometry/outline';
import type { GradedFruit } from '@/core/grading/fruit';
import { sightingOf } from '@/core/tracking/sighting';
import type { Ended } from '@/core/tracking/tracker';
import { found } from '../store/database';
import type { StoredSetup } from '../store/setups';
import type { Grader } from '../vision/grader';
import { FullFrame, type PreparedCapture } from './full-frame';
import { type Known, knownOf, showGrade } from './known';
import type { LiveView } from './live-view';

/** A bench at rest, or as it was when the pedal was pressed. */
export interface Scene {
  fruits: { fruit: GradedFruit; present: Present }[];
  interval: Interval;
  hasHand: boolean;
}

export interface SceneRequest {
  setup: StoredSetup;
  lotId: string;
  /** The operator has asked for this scene, ready or not. */
  isForced: boolean;
  point?: Point;
}

export type FruitRecord = Counted & { firstId: string };

/** Light drifts too slowly to count as movement, so a still bench is measured again this often. */
const MEASURE_AGAIN_MS = 5000;
/** In one frame the finder may lose a blurred fruit. */
const FEWEST_CLEAR_FRAMES = 3;
/** Smaller fruit do not show in small frames, so there an empty bench proves nothing. */
const SMALLEST_TRACKED_PX = 26;
/** A tray can be swapped unseen in a gap this long. */
const LONGEST_WATCHED_GAP_MS = 1500;

/** Measures each scene that comes to rest, and keeps watch between one and the next. */
export class StillScenes {
  private measured = { scene: -1, atMs: 0, hadHand: false };
  private doubtedScene = -1;
  private held?: { frame: FullFrame; fruits: GradedFruit[]; knowns: Known[]; atMs: number };
  /** Evidence stays until a scene is on record, so that a failed save cannot lose it. */
  private left: { known: Known; atMs: number }[] = [];
  private clearedAtMs = -Infinity;
  private unwatchedAtMs = Infinity;
  private recordedAtMs = -Infinity;
  private clearFrames = 0;
  private areTrackable = true;

  constructor(
    private readonly grader: Grader,
    private readonly view: LiveView,
  ) {}

  wantsFrame(): boolean {
    const { view, measured } = this;
    const isNews = measured.scene !== view.scene || measured.hadHand !== view.hands.hasHand;
    return view.isStill && (isNews || view.nowMs - measured.atMs > MEASURE_AGAIN_MS);
  }

  /** For when the same scene would now be graded or counted differently. */
  forget(): void {
    this.measured.scene = -1;
  }

  watch(ended: Ended<Known>[], gapMs: number): void {
    const { inSight, hands, nowMs } = this.view;
    for (const { track, left } of ended)
      if (left && track.known?.record) this.left.push({ known: track.known, atMs: nowMs });
    this.clearFrames = this.areTrackable && !inSight.length && hands.showsBench() ? this.clearFrames + 1 : 0;
    if (this.clearFrames >= FEWEST_CLEAR_FRAMES) this.clearedAtMs = nowMs;
    if (gapMs > LONGEST_WATCHED_GAP_MS) this.unwatchedAtMs = nowMs;
  }

  /** Labels the fruit, and gives the scene if it is fit to be counted. */
  async measure(picture: Frame, { setup, lotId, isForced, point }: SceneRequest): Promise<Scene | undefined> {
    const { view } = this;
    const [scene, atMs, zoom] = [view.scene, view.nowMs, view.size.width / picture.width];
    const instances = await this.grader.segmentWith(picture, point);
    view.hands.discount(instances.map(({ box }) => scaleBox(box, zoom)));
    const isCovered = (box: Box) => view.hands.hidesEdgeOf(scaleBox(box, zoom));
    const graded = this.grader.gradeOutlined(picture, instances, setup, isCovered);
    const sightings = graded.map(({ box }) => ({ ...sightingOf(picture, box), box: scaleBox(box, zoom) }));
    const tracks = view.adopt(sightings);
    for (const [i, track] of tracks.entries()) showGrade(track, graded[i], zoom);
    const { hasHand } = view.hands;
    this.measured = { scene, atMs, hadHand: hasHand };
    this.areTrackable = sightings.every(({ box }) => longerSide(box) > SMALLEST_TRACKED_PX);
    if (!isForced && (hasHand || view.fault || this.needsSecondLook(scene, tracks))) return undefined;
    view.hands.acceptAsBench();

    const sure = tracks.flatMap((track, i) =>
      isForced || track.sightings > 1 ? [{ track, fruit: graded[i], colour: sightings[i].colour }] : [],
    );
    const frame = new FullFrame(
      this.grader,
      picture,
      setup,
      lotId,
      graded.map(({ box }) => box),
    );
    this.held = {
      frame,
      atMs,
      fruits: sure.map(({ fruit }) => fruit),
      knowns: sure.map(({ track }) => knownOf(track)),
    };
    const fruits = sure.map(({ track: { known, unbrokenSinceMs }, fruit, colour }) => {
      const trackedFrom = known?.record && {
        fruitId: known.record.firstId,
        isUnbroken: unbrokenSinceMs <= known.record.sinceMs,
      };
      return { fruit, present: { ...lookOf(fruit, colour), trackedFrom } };
    });

    return { fruits, hasHand, interval: this.interval() };
  }

  prepare(indices: number[]): Promise<PreparedCapture> {
    const { frame, fruits } = found(this.held, 'scene');
    return frame.prepare(indices.map((i) => fruits[i]));
  }

  /** Takes the record of each fruit of the last scene, once those are stored. */
  markRecorded(records: (FruitRecord | undefined)[]): void {
    const { knowns, atMs } = found(this.held, 'scene');
    for (const [i, record] of records.entries()) knowns[i].record = record && { ...record, sinceMs: atMs };
    this.left = this.left.filter((each) => each.atMs > atMs);
    this.recordedAtMs = atMs;
    if (this.unwatchedAtMs === Infinity) this.unwatchedAtMs = atMs;
    this.held = undefined;
  }

  /** A fruit that only one frame has shown may be a flicker, so the scene is measured once more. */
  private needsSecondLook(scene: number, tracks: { sightings: number }[]): boolean {
    if (this.doubtedScene === scene || tracks.every(({ sightings }) => sightings > 1)) return false;
    this.doubtedScene = scene;
    this.forget();
    return true;
  }

  private interval(): Interval {
    return {
      wasWatched: this.unwatchedAtMs <= this.recordedAtMs,
      wasCleared: this.clearedAtMs > this.recordedAtMs && this.recordedAtMs > -Infinity,
      left: this.left.flatMap(({ known }) => known.record?.firstId ?? []),
    };
  }
}
