import { distance } from '../geometry/outline';
import { candidatesOf, pairUp } from '../tracking/pair-up';
import { colourGap } from '../tracking/sighting';
import { type Look, outlineGap, sizeOf, widthGaps } from './look';
import { carried, type Motion, SAME_PLACE, trayMotion } from './tray-motion';

/** A counted fruit that may still lie on the bench. */
export interface Entry extends Look {
  /** Of its first record. */
  fruitId: string;
  /** The operator was told to move it. */
  needsAttention: boolean;
  /** In how many still scenes in a row it has been missing. */
  absences: number;
}

/** A fruit in a still scene. */
export interface Present extends Look {
  /** The counted fruit that it was tracked from, and whether it stayed in sight all the way. */
  trackedFrom?: { fruitId: string; isUnbroken: boolean };
}

/** What was seen between the last still scene and this one. */
export interface Interval {
  /** False after a restart or a reload, when anything may have happened. */
  wasWatched: boolean;
  wasCleared: boolean;
  /** Fruit that went over the frame's edge. */
  left: string[];
}

export interface Recognition {
  isSameTray: boolean;
  /** The entry of each present fruit. One that has none is new. */
  entries: (Entry | undefined)[];
  /** The others, each where it would now lie. */
  absent: Entry[];
}

/** Limits on the colour gap and on the share by which a width differs. */
const UNTOUCHED = { colour: 7, width: 0.05 };
const MOVED = { colour: 7, width: 0.06 };
const TURNED = { colour: 16, width: 0.14 };
const FOLLOWED = { colour: 30, width: 0.14 };
/** An untouched outline repeats to this share of its radius. Perspective adds a little as the tray shifts. */
const OUTLINE_REPEATS = 0.012;
const OUTLINE_REPEATS_SHIFTED = 0.03;
const OUTLINE_NOISE_PX = 0.5;
/** In sizes of the fruit. One that was turned where it lay may show a side of quite another colour. */
const SAME_CUP = 0.6;
const FURTHEST_MEND = 3;
/** Of a uniform lot in cups, a third can match the last tray by chance. */
const FEWEST_HELD_SHARE = 0.6;
const MOST_ABSENT = 300;

function alikeCost(a: Look, b: Look): number {
  const colour = colourGap(a.colour, b.colour) / UNTOUCHED.colour;
  if (colour >= 1 || a.isPartial || b.isPartial) return 1;
  return Math.max(colour, Math.max(...widthGaps(a, b)) / UNTOUCHED.width);
}

function placeGap(entry: Look, fruit: Look, motion: Motion): number {
  return distance(carried(entry.centre, motion), fruit.centre) / Math.max(sizeOf(entry), sizeOf(fruit));
}

/** Fruit that lie as they did, in the same place on the tray. Another fruit of the same lot is hardly ever so alike. */
function untouchedPairs(entries: readonly Entry[], present: readonly Present[]) {
  const alike = candidatesOf(entries, present, alikeCost);
  const motion = trayMotion(alike);
  const untouched = alike.filter(({ a, b }) => {
    const shift = distance(a.centre, b.centre) / sizeOf(b) + Math.abs(Math.sin(motion.turn));
    const limit = Math.min(OUTLINE_REPEATS_SHIFTED, OUTLINE_REPEATS * (1 + 2 * shift)) + OUTLINE_NOISE_PX / sizeOf(b);
    return placeGap(a, b, motion) < SAME_PLACE && outlineGap(a, b, motion.turn) < limit;
  });
  return { motion, pairs: pairUp(untouched) };
}

/** A fruit that has been rolled keeps its narrowest width if it is long, and its widest if it is flat. */
function unlikeness(a: Look, b: Look, limits: typeof MOVED): number {
  const width = a.isPartial || b.isPartial ? 0 : Math.min(...widthGaps(a, b)) / limits.width;
  return Math.max(width, colourGap(a.colour, b.colour) / limits.colour);
}

function handledCost(entry: Entry, fruit: Present, motion: Motion): number {
  const place = placeGap(entry, fruit, motion);
  const isPartial = entry.isPartial || fruit.isPartial;
  const isMended = (entry.needsAttention || isPartial) && place < FURTHEST_MEND;
  if (entry.absences && !isMended) return 1;
  const turned = place < SAME_CUP ? FOLLOWED : TURNED;
  const cost = unlikeness(entry, fruit, isMended && !entry.absences ? turned : MOVED);
  return cost < 1 ? 0.5 * cost + (0.5 * place) / (1 + place) : 1;
}

function trackedPairs(entries: readonly Entry[], present: readonly Present[], evenIfBroken: boolean) {
  const isTracked = (entry: Entry, { trackedFrom: from }: Present) =>
    from?.fruitId === entry.fruitId && (from.isUnbroken || evenIfBroken);
  const costOf = (entry: Entry, fruit: Present) => (isTracked(entry, fruit) ? unlikeness(entry, fruit, FOLLOWED) : 1);
  return pairUp(candidatesOf(entries, present, costOf));
}

/** Adds the pairs whose two sides are both still free. */
function addPairs(pairs: Map<Present, Entry>, more: Map<Present, Entry>): void {
  const taken = new Set(pairs.values());
  for (const [fruit, entry] of more) if (!pairs.has(fruit) && !taken.has(entry)) pairs.set(fruit, entry);
}

const countWhole = (looks: readonly Look[]) => looks.filter(({ isPartial }) => !isPartial).length;

/** Whether the fruit that should have stayed as they were have done so. `held` are known by outline or by track. */
function hasTrayStayed(
  expected: Entry[],
  held: Set<Entry>,
  present: readonly Present[],
  sawNothingLeave: boolean,
): boolean {
  const settled = expected.filter(({ needsAttention }) => !needsAttention);
  // The rest may all have been handled at once, and then only what was seen in between can tell.
  if (sawNothingLeave && expected.length > 0 && settled.length <= 2) return true;
  const ofAll = Math.min(expected.length, present.length) / 3;
  return held.size >= Math.max(1, ofAll, FEWEST_HELD_SHARE * Math.min(countWhole(settled), countWhole(present)));
}

/**
 * Tells which fruit of a still scene have been counted. Untouched fruit are known by their outlines, whatever happened
 * in between, and fruit that stayed in sight by their tracks. If those show that the tray is the same, a fruit that
 * has vanished and a like one that has appeared are one fruit, which the operator moved. On a belt they are not.
 */
export function recognise(
  entries: readonly Entry[],
  present: readonly Present[],
  { wasWatched, wasCleared, left }: Interval,
  isBelt = false,
): Recognition {
  const { motion, pairs: untouched } = untouchedPairs(entries, present);
  const tracked = trackedPairs(entries, present, isBelt);
  const expected = entries.filter(({ absences, fruitId }) => !absences && !wasCleared && !left.includes(fruitId));
  // When a tray of fruit in rows is pushed out fast, their tracks can slip onto the rows of the next one.
  const followed = isBelt || !left.length ? [...tracked.values()] : [];
  const held = new Set([...followed, ...[...untouched.values()].filter((entry) => expected.includes(entry))]);
  const isPutBack =
    untouched.size >= Math.max(3, FEWEST_HELD_SHARE * Math.min(countWhole(entries), countWhole(present)));
  const isSameTray = isPutBack || hasTrayStayed(expected, held, present, wasWatched && !isBelt && !left.length);

  // An outline outranks a track, which can jump to a neighbour when frames are dropped.
  const known = isSameTray ? untouched : new Map<Present, Entry>();
  if (isSameTray || isBelt) addPairs(known, tracked);
  const unpaired = () => entries.filter((entry) => ![...known.values()].includes(entry));
  if (isSameTray && !isBelt) {
    const mayBeBack = (entry: Entry) =>
      expected.includes(entry) || (entry.absences <= 1 && (isPutBack || entry.needsAttention));
    const appeared = present.filter((fruit) => !known.has(fruit));
    addPairs(known, pairUp(candidatesOf(unpaired().filter(mayBeBack), appeared, (a, b) => handledCost(a, b, motion))));
  }
  const absent = unpaired().map((entry) => ({
    ...entry,
    centre: isSameTray && untouched.size > 1 ? carried(entry.centre, motion) : entry.centre,
    absences: entry.absences + 1,
  }));
  return {
    isSameTray,
    entries: present.map((fruit) => known.get(fruit)),
    absent: absent.sort((a, b) => a.absences - b.absences).slice(0, MOST_ABSENT),
  };
}
