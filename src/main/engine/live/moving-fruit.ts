import { group } from 'd3-array';
import type { Frame } from '@/contract/live';
import { attentionOf, meritOf } from '@/core/counting/attention';
import { type Box, boxCentre, boxContains, boxOverlap, growBox, longerSide, scaleBox } from '@/core/geometry/box';
import { distance } from '@/core/geometry/outline';
import type { GradedFruit } from '@/core/grading/fruit';
import { candidatesOf, pairUp } from '@/core/tracking/pair-up';
import { isAtEdge } from '@/core/tracking/sighting';
import { boxAt } from '@/core/tracking/track';
import type { Ended } from '@/core/tracking/tracker';
import type { StoredSetup } from '../store/setups';
import type { Grader } from '../vision/grader';
import { FullFrame, type PreparedCapture } from './full-frame';
import { type Known, type KnownTrack, showGrade } from './known';
import type { LiveView } from './live-view';

/** What has been seen of one moving fruit. */
interface Passage {
  tries: number;
  triedAtMs: number;
  merit: number;
  /** Kept only in flow mode, since it holds a whole frame. */
  best?: { fruit: GradedFruit; frame: FullFrame };
}

/** One frame that shows a fruit whole may be a flicker. */
const FEWEST_SIGHTINGS = 3;
/** Several fruit share a frame, so frames are asked for no oftener than this. */
const BETWEEN_FRAMES_MS = 200;
const BETWEEN_VIEWS_MS = 300;
const MOST_GOOD_VIEWS = 2;
/** A fruit that never shows well, in a hand say, is looked at less often after this many tries. */
const EAGER_TRIES = 5;
const PATIENT_MS = 1000;
/** Perspective is least in the middle, so the last look waits until a fruit is this near to passing it. */
const NEAR_MIDDLE_MS = 150;
/** When the camera goes, a fruit that would be out of the picture by then has passed for good. */
const SHORTEST_OUTAGE_MS = 2000;

/** Measures fruit while they move, and in flow mode keeps the best view of each until it has passed. */
export class MovingFruit {
  /** Fruit that passed without a usable view, since this was last set to zero. */
  missed = 0;
  private readonly passages = new WeakMap<KnownTrack, Passage>();
  private passed: KnownTrack[] = [];
  private frameAtMs = -Infinity;

  constructor(
    private readonly grader: Grader,
    private readonly view: LiveView,
  ) {}

  wantsFrame(isFlow: boolean): boolean {
    const { nowMs, inSight, isStill } = this.view;
    const wanting = isStill ? [] : inSight.filter((track) => this.wantsView(track, isFlow));
    return nowMs - this.frameAtMs >= BETWEEN_FRAMES_MS && wanting.length + this.passed.length + this.missed > 0;
  }

  /** With `lotId`, the views are kept for that lot. */
  async measure(picture: Frame, setup: StoredSetup, lotId: string | null): Promise<void> {
    const { view } = this;
    this.frameAtMs = view.nowMs;
    const zoom = picture.width / view.size.width;
    const placed = view.inSight.map((track) => ({
      track,
      box: scaleBox(boxAt(track, picture.atMs - view.nowMs), zoom),
    }));
    const wanted = placed.filter(({ track }) => this.wantsView(track, lotId !== null));
    // Neighbours are outlined too, to learn whether they touch.
    const isNear = (box: Box) => wanted.some((each) => boxOverlap(growBox(each.box, 0.05 * longerSide(box)), box) > 0);
    const boxes = placed.map(({ box }) => box);
    const hidden = wanted
      .filter(({ track }) => !track.isWhole || view.hands.hidesEdgeOf(track.box))
      .map(({ box }) => box);
    const isCovered = (box: Box) => hidden.some((each) => boxOverlap(each, box) > 0.5);
    const graded = await this.grader.gradeAt(picture, boxes.filter(isNear), setup, isCovered);
    const frame = lotId === null ? undefined : new FullFrame(this.grader, picture, setup, lotId, boxes);
    const fruitOf = pairUp(candidatesOf(graded, wanted, (fruit, { box }) => 2 - 2 * boxOverlap(fruit.box, box)));
    for (const each of wanted) this.takeView(each.track, fruitOf.get(each), frame, picture);
  }

  end(ended: Ended<Known>[], isFlow: boolean): void {
    for (const { track } of ended) {
      const passage = this.passages.get(track);
      if (passage?.best) this.passed.push(track);
      else if (isFlow && passage?.tries === 0 && !track.known?.record) this.missed++;
    }
  }

  /** For when no more frames will come. */
  endAll(): void {
    const { size, tracks, inSight } = this.view;
    const willStay = (track: KnownTrack) =>
      inSight.includes(track) &&
      boxContains([0, 0, size.width, size.height], boxCentre(boxAt(track, SHORTEST_OUTAGE_MS)));
    this.passed.push(...tracks.filter((track) => !willStay(track)));
  }

  /** Hands over each fruit that has passed, once, grouped by the frame that shows it best. */
  takePassed(): Promise<PreparedCapture[]> {
    const views = this.passed.splice(0).flatMap((track) => {
      const best = this.passages.get(track)?.best;
      this.passages.delete(track);
      return best && !track.known?.record && track.sightings >= FEWEST_SIGHTINGS ? [best] : [];
    });
    const byFrame = [...group(views, ({ frame }) => frame)];
    return Promise.all(byFrame.map(([frame, some]) => frame.prepare(some.map(({ fruit }) => fruit))));
  }

  private wantsView(track: KnownTrack, isFlow: boolean): boolean {
    const { known, atEdge, isWhole, sightings } = track;
    if (atEdge || sightings < 2 || !known?.shown?.outline || known.record) return false;
    const passage = this.passages.get(track) ?? { tries: 0, triedAtMs: -Infinity, merit: -1 };
    if (sightings > FEWEST_SIGHTINGS || passage.tries) this.passages.set(track, passage);
    const waitedMs = this.view.nowMs - passage.triedAtMs;
    if (waitedMs < (passage.tries < EAGER_TRIES ? BETWEEN_VIEWS_MS : PATIENT_MS)) return false;
    // Half hidden, it is worth a look only as a last chance to count it.
    if (!isWhole) return isFlow && !passage.best && this.untilMiddleMs(track) < 0;
    if (!isFlow) return !known.measured || known.measured.attention === 'cut-off';
    if (!passage.best || attentionOf(passage.best.fruit)) return true;
    return passage.tries < MOST_GOOD_VIEWS && this.untilMiddleMs(track) < NEAR_MIDDLE_MS;
  }

  private untilMiddleMs({ centre, velocity }: KnownTrack): number {
    const { width, height } = this.view.size;
    const towards = (width / 2 - centre[0]) * velocity[0] + (height / 2 - centre[1]) * velocity[1];
    return towards / (velocity[0] ** 2 + velocity[1] ** 2) || 0;
  }

  private takeView(
    track: KnownTrack,
    fruit: GradedFruit | undefined,
    frame: FullFrame | undefined,
    picture: Frame,
  ): void {
    const before = this.passages.get(track) ?? { tries: 0, merit: -1 };
    const passage = { ...before, tries: before.tries + 1, triedAtMs: this.view.nowMs };
    this.passages.set(track, passage);
    if (!fruit || fruit.cutOff || isAtEdge(fruit.box, picture)) return;
    const offCentre = distance(boxCentre(fruit.box), [picture.width / 2, picture.height / 2]) / picture.width;
    const merit = meritOf(fruit) - offCentre;
    if (merit < passage.merit) return;
    Object.assign(passage, { merit, best: frame && { fruit, frame } });
    showGrade(track, fruit, this.view.size.width / picture.width);
  }
}
