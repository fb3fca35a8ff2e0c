import { type Box, boxCentre, longerSide } from '../geometry/box';
import { distance } from '../geometry/outline';

export interface Track<T> {
  id: number;
  box: Box;
  lastSeenMs: number;
  /** What the caller knows about this fruit. */
  known?: T;
}

/** Between two frames a fruit's centre moves less than this share of its size, or it is another fruit. */
const FURTHEST_STEP = 0.7;
const FORGET_AFTER_MS = 500;

/** Follows fruit from frame to frame. Fruit cannot overlap much, so matching the nearest pairs first is enough. */
export class Tracker<T> {
  private tracks: Track<T>[] = [];
  private nextId = 1;

  /** Gives the track of each box, in the boxes' order. */
  update(boxes: readonly Box[], nowMs: number): Track<T>[] {
    const matched = this.match(boxes);
    const seen = boxes.map((box, i) =>
      Object.assign(matched.get(i) ?? { id: this.nextId++ }, { box, lastSeenMs: nowMs }),
    );
    const hidden = this.tracks.filter((track) => !seen.includes(track) && nowMs - track.lastSeenMs < FORGET_AFTER_MS);
    this.tracks = [...seen, ...hidden];
    return seen;
  }

  private match(boxes: readonly Box[]): Map<number, Track<T>> {
    const pairs: { index: number; track: Track<T>; step: number }[] = [];
    boxes.forEach((box, index) => {
      for (const track of this.tracks) {
        const step = distance(boxCentre(box), boxCentre(track.box)) / longerSide(track.box);
        if (step < FURTHEST_STEP) pairs.push({ index, track, step });
      }
    });
    const matched = new Map<number, Track<T>>();
    const taken = new Set<Track<T>>();
    for (const { index, track } of pairs.sort((a, b) => a.step - b.step)) {
      if (matched.has(index) || taken.has(track)) continue;
      matched.set(index, track);
      taken.add(track);
    }
    return matched;
  }
}
