import { greatest } from 'd3-array';
import { distance, type Point, rotate, translate } from '../geometry/outline';
import { sum } from '../numbers';
import type { Candidate } from '../tracking/pair-up';
import { type Look, sizeOf } from './look';

/** A turn about the origin, and then a shift. */
export interface Motion {
  turn: number;
  shift: Point;
}

export const NO_MOTION: Motion = { turn: 0, shift: [0, 0] };
/** A fruit that has stayed in its place on the tray is within this share of its size from it. */
export const SAME_PLACE = 0.25;
/** Motions are proposed by this many of the most alike pairs. */
const PROPOSERS = 20;

type Alike = Candidate<Look, Look>;

export function carried(point: Point, { turn, shift }: Motion): Point {
  return translate(rotate([point], turn), ...shift)[0];
}

function motionOf({ a, b }: Alike, turn: number): Motion {
  const [[x, y]] = rotate([a.centre], turn);
  return { turn, shift: [b.centre[0] - x, b.centre[1] - y] };
}

function direction(from: Point, to: Point): number {
  return Math.atan2(to[1] - from[1], to[0] - from[0]);
}

function motionsFrom(one: Alike, others: Alike[]): Motion[] {
  const size = sizeOf(one.b);
  const turns = others.flatMap(({ a, b }) => {
    const [then, now] = [distance(one.a.centre, a.centre), distance(one.b.centre, b.centre)];
    if (then < size / 2 || Math.abs(then - now) > SAME_PLACE * size) return [];
    return [direction(one.b.centre, b.centre) - direction(one.a.centre, a.centre)];
  });
  return [0, ...turns].map((turn) => motionOf(one, turn));
}

/** The motion of a tray that brings the most look-alike fruit onto each other. */
export function trayMotion(alike: readonly Alike[]): Motion {
  const proposers = alike.toSorted((one, other) => one.cost - other.cost).slice(0, PROPOSERS);
  const motions = [NO_MOTION, ...proposers.flatMap((one, i) => motionsFrom(one, proposers.slice(i + 1)))];
  const reaches = alike.map(({ b }) => SAME_PLACE * sizeOf(b));
  function support({ turn, shift }: Motion): number {
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    const fit = ({ a: { centre: from }, b }: Alike, i: number) => {
      const to: Point = [from[0] * cos - from[1] * sin + shift[0], from[0] * sin + from[1] * cos + shift[1]];
      return Math.max(0, 1 - (distance(to, b.centre) / reaches[i]) ** 2);
    };
    return sum(alike.map(fit));
  }
  // Staying put is likelier than any one motion, so it wins a near tie.
  return greatest(motions, (motion) => support(motion) + (motion === NO_MOTION ? 0.3 : 0)) ?? NO_MOTION;
}
