import type { Counted, LiveFruit } from '@/contract/live';
import { attentionOf } from '@/core/counting/attention';
import { type Box, boxCentre, scaleBox } from '@/core/geometry/box';
import { everyNth, type Outline, scale, translate } from '@/core/geometry/outline';
import { binOf } from '@/core/grading/bin';
import { flagsOf, type GradedFruit } from '@/core/grading/fruit';
import { round } from '@/core/numbers';
import type { Track } from '@/core/tracking/track';

/** What a live view knows about a tracked fruit. */
export interface Known {
  /** Its outline and where it then lay. There is no outline for a detection that the outliner vetoed. */
  shown?: { box: Box; outline?: Outline };
  measured?: LiveFruit['measured'];
  /** `firstId` names the fruit itself, whichever view of it is on record. */
  record?: Counted & { firstId: string; sinceMs: number };
}

export type KnownTrack = Track<Known>;

export function knownOf(track: KnownTrack): Known {
  track.known ??= {};
  return track.known;
}

export function thinned(outline: Outline): Outline {
  return everyNth(outline, 4);
}

/** Labels a track with the grade of a full frame, which `zoom` brings to the size of the small one. */
export function showGrade(track: KnownTrack, fruit: GradedFruit, zoom: number): void {
  const known = knownOf(track);
  const outline = scale(thinned(fruit.outline), zoom);

  known.shown = { box: scaleBox(fruit.box, zoom), outline };
  known.measured = {
    ripeness: fruit.ripeness,
    bin: binOf(fruit),
    blossomAngle: fruit.pose.blossomAngle,
    note: fruit.blossomEnd?.note ?? null,
    diameterMm: fruit.size.value?.diameterMm ?? null,
    flags: flagsOf(fruit),
    attention: attentionOf(fruit),
  };
}

export function liveFruitOf({ id, box, known }: KnownTrack): LiveFruit[] {
  if (!known?.shown?.outline) return [];
  const [now, then] = [boxCentre(box), boxCentre(known.shown.box)];
  const moved = translate(known.shown.outline, now[0] - then[0], now[1] - then[1]);
  const outline: Outline = moved.map(([x, y]) => [round(x, 1), round(y, 1)]);
  return [{ trackId: id, outline, measured: known.measured, counted: known.record }];
}
