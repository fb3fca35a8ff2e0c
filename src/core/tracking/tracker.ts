import { type Box, boxCentre, boxContains, longerSide } from '../geometry/box';
import { between, distance, type Point } from '../geometry/outline';
import { median } from '../numbers';
import type { Size } from '../picture/picture';
import { commonJolt } from './jolt';
import { candidatesOf, pairUp } from './pair-up';
import { colourGap, isAtEdge, type Sighting, stepAtEdge, wholeCentre } from './sighting';
import { boxAt, centreFor, extentAfter, isWholeIn, moved, STILL, stepTo, type Track } from './track';

export interface Ended<T> {
  track: Track<T>;
  /** It went over the frame's edge, and did not merely vanish. */
  left: boolean;
}

/** A fruit is within this share of its size from where it was expected, or it is another fruit. */
const FURTHEST_STEP = 0.75;
const FURTHEST_LONE_STEP = 1.1;
const SAME_PLACE = 0.45;
const OTHER_COLOUR = 25;
const BREAK_MS = 300;
/** Longer than a passing hand hides a fruit, in case the hand itself goes unnoticed. */
const FORGET_AFTER_MS = 3000;
const FORGET_AT_EDGE_MS = 400;
/** A velocity is averaged over about this long. */
const SMOOTHING_MS = 100;
/** This many fruit in sight tell how the belt or the tray moves, and so where the hidden ones are. */
const FEWEST_FOR_A_BELT = 3;

function medianPoint(points: Point[]): Point {
  return [median(points.map(([x]) => x)), median(points.map(([, y]) => y))];
}

/** Follows fruit from frame to frame by place, motion and colour, and through spells out of sight. */
export class Tracker<T> {
  tracks: Track<T>[] = [];
  nowMs = 0;
  private nextId = 1;

  /** Gives the track of each sighting, in their order. */
  update(sightings: readonly Sighting[], frame: Size, nowMs: number): Track<T>[] {
    const elapsedMs = Math.max(0, nowMs - this.nowMs);
    const before = new Map(this.tracks.map((track) => [track, track.centre]));
    const steady = this.tracks.filter(({ lastSeenMs, isWhole }) => lastSeenMs === this.nowMs && isWhole);
    for (const track of this.tracks) track.centre = moved(track.centre, track.velocity, elapsedMs);
    const jolt = commonJolt(steady, sightings);
    for (const track of this.tracks) track.centre = moved(track.centre, jolt);

    const hasBelt = steady.length >= FEWEST_FOR_A_BELT;
    const matched = pairUp(candidatesOf(this.tracks, sightings, (track, seen) => this.costOf(track, seen, hasBelt)));
    const isMeasurable = (track: Track<T>, { box }: Sighting) =>
      steady.includes(track) && isWholeIn(box, track.extent) && !isAtEdge(box, frame);
    const steps = new Map(
      [...matched].flatMap(([seen, track]) =>
        isMeasurable(track, seen) ? [[track, moved(boxCentre(seen.box), before.get(track) ?? STILL, -1)] as const] : [],
      ),
    );
    const belt = this.takeSteps(steps, before, elapsedMs);
    const seen = sightings.map((each) =>
      this.see(matched.get(each) ?? this.start(each, frame, belt ?? STILL, nowMs), each, frame, nowMs, !!belt),
    );
    this.nowMs = Math.max(this.nowMs, nowMs);
    return belt ? seen.map((track) => this.withoutGhost(track)) : seen;
  }

  /** For a frame in which nothing has moved. */
  rest(nowMs: number): void {
    for (const track of this.tracks) {
      if (track.lastSeenMs === this.nowMs) Object.assign(track, { lastSeenMs: nowMs, excusedMs: nowMs });
      track.velocity = STILL;
    }
    this.nowMs = nowMs;
  }

  /** Gives up on the fruit that are gone, and hands each over once. `isCovered` tells where something hides the bench. */
  takeEnded(frame: Size, isCovered: (box: Box) => boolean): Ended<T>[] {
    const ended: Ended<T>[] = [];
    this.tracks = this.tracks.filter((track) => {
      if (track.lastSeenMs === this.nowMs) return true;
      const isInside = boxContains([0, 0, frame.width, frame.height], track.centre);
      if (isInside && isCovered(boxAt(track, 0))) track.excusedMs = this.nowMs;
      const patienceMs = track.atEdge || track.sightings < 2 ? FORGET_AT_EDGE_MS : FORGET_AFTER_MS;
      if (isInside && this.nowMs - track.excusedMs < patienceMs) return true;
      ended.push({ track, left: track.atEdge });
      return false;
    });
    return ended;
  }

  private costOf(track: Track<T>, seen: Sighting, hasBelt: boolean): number {
    let step = stepTo(seen.box, track.centre, track.extent);
    // With no neighbours to go by, a fruit may as well have stopped where it was last seen.
    if (!hasBelt) step = Math.min(step, 0.2 + stepTo(seen.box, boxCentre(track.box), track.extent));
    if (step > (hasBelt || track.atEdge ? FURTHEST_STEP : FURTHEST_LONE_STEP)) return 1;
    const colour = colourGap(track.colour, seen.colour) / OTHER_COLOUR;
    if (colour > 1 && step > SAME_PLACE) return 1;
    // A scrap fits anywhere within a fruit, so it must not outbid a sighting of the whole.
    const missing = Math.max(0, 1 - (seen.box[2] * seen.box[3]) / (track.extent[0] * track.extent[1]));
    // A fruit that has been followed comes before a detection that may have been a flicker.
    return 0.45 * step + 0.15 * Math.min(1, colour) + 0.2 * missing + (track.sightings < 3 ? 0.12 : 0);
  }

  /** Fruit whose own step could not be measured move as most others did. Gives the belt's velocity, if there is one. */
  private takeSteps(steps: Map<Track<T>, Point>, before: Map<Track<T>, Point>, elapsedMs: number): Point | undefined {
    if (!elapsedMs) return undefined;
    for (const [track, step] of steps) {
      const trust = track.velocity === STILL ? 1 : Math.min(1, elapsedMs / SMOOTHING_MS);
      track.velocity = between(track.velocity, moved(STILL, step, 1 / elapsedMs), trust);
    }
    if (steps.size < FEWEST_FOR_A_BELT) return undefined;
    const [step, velocity] = [
      medianPoint([...steps.values()]),
      medianPoint([...steps.keys()].map((track) => track.velocity)),
    ];
    for (const [track, centre] of before)
      if (!steps.has(track)) Object.assign(track, { velocity, centre: moved(centre, step) });
    return velocity;
  }

  private start(seen: Sighting, frame: Size, velocity: Point, nowMs: number): Track<T> {
    const size = longerSide(seen.box);
    const extent: Point = isAtEdge(seen.box, frame) ? [size, size] : [seen.box[2], seen.box[3]];
    const times = { lastSeenMs: nowMs, unbrokenSinceMs: nowMs, excusedMs: nowMs };
    const place = { centre: wholeCentre(seen.box, frame), extent, velocity, atEdge: false, isWhole: false };
    const track = { ...seen, ...times, ...place, id: this.nextId++, sightings: 0 };
    this.tracks.push(track);
    return track;
  }

  private see(track: Track<T>, { box, colour }: Sighting, frame: Size, nowMs: number, hasBelt: boolean): Track<T> {
    const atEdge = isAtEdge(box, frame);
    // What was guessed of a fruit at the edge gives way to the first whole sight of it.
    const extent: Point = track.atEdge && !atEdge ? [box[2], box[3]] : extentAfter(track.extent, box, atEdge);
    const isWhole = !atEdge && isWholeIn(box, extent);
    // The first fruit on a belt has no neighbours to take its speed from, and may be far on by the next frame.
    if (track.atEdge && !hasBelt && track.lastSeenMs === this.nowMs && nowMs > this.nowMs) {
      track.velocity = moved(STILL, stepAtEdge(track.box, box, frame), 1 / (nowMs - this.nowMs));
    }
    if (track.lastSeenMs < this.nowMs && nowMs - track.lastSeenMs > BREAK_MS) track.unbrokenSinceMs = nowMs;
    return Object.assign(track, {
      ...{ box, extent, atEdge, isWhole, sightings: track.sightings + 1, lastSeenMs: nowMs, excusedMs: nowMs },
      centre: atEdge ? wholeCentre(box, frame) : centreFor(box, track.centre, extent),
      colour: isWhole || track.atEdge ? colour : track.colour,
    });
  }

  /** Two fruit cannot lie in one place, so a hidden track on top of a seen one is of the same fruit. The older stays. */
  private withoutGhost(seen: Track<T>): Track<T> {
    const ghost = this.tracks.find(
      ({ lastSeenMs, centre }) =>
        lastSeenMs < this.nowMs && distance(centre, seen.centre) < SAME_PLACE * Math.max(...seen.extent),
    );
    if (!ghost) return seen;
    const [older, younger] = ghost.id < seen.id ? [ghost, seen] : [seen, ghost];
    this.tracks = this.tracks.filter((track) => track !== younger);
    const sightings = older.sightings + younger.sightings;
    return Object.assign(older, { ...seen, sightings, id: older.id, known: older.known, unbrokenSinceMs: this.nowMs });
  }
}
