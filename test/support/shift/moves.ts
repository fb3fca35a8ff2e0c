import { rotate } from '@/core/geometry/outline';
import { times } from '@/core/numbers';
import { between, pick, type Random } from '@/core/random';
import { HEIGHT, WIDTH } from './camera';

import { drawnSprite, handSprite, type Placed, type Sprite } from './sprites';

export const TICK_MS = 1000 / 30;

/** A script gives what the camera sees at each tick, or what the operator does. */
export type Script = Iterable<Step>;
export type Step = Placed[] | 'pedal' | 'reload' | 'wait';

/** The fruit and hands that a script draws from. Each crate holds fruit of one kind. */
export class Cast {
  private nextId = 0;

  constructor(
    readonly random: Random,
    readonly crates: Sprite[][],
    readonly hands: Sprite[],
  ) {}

  static async of(random: Random, crates?: Sprite[][]): Promise<Cast> {
    // The uniform crates are the hard ones: their fruit are all much alike.
    const ripeness = [
      [0, 1],
      [0.9, 1],
      [0.05, 0.15],
    ];
    const drawn = () => ripeness.map(([from, to]) => times(30, () => drawnSprite(random, between(random, from, to))));
    return new Cast(random, crates ?? drawn(), await Promise.all(times(6, (i) => handSprite(random, i))));
  }

  get count(): number {
    return this.nextId;
  }

  newFruit(dx = 0, dy = 0): NonNullable<Placed['fruit']>[number] {
    return { id: this.nextId++, dx, dy };
  }

  fruit(crate: Sprite[], x: number, y: number, size = between(this.random, 125, 155)): Placed {
    return {
      sprite: pick(this.random, crate),
      x,
      y,
      size,
      turn: between(this.random, -0.3, 0.3),
      fruit: [this.newFruit()],
    };
  }

  /** It reaches in from the bottom. */
  hand(x: number, y: number): Placed {
    return { sprite: pick(this.random, this.hands), x, y, size: 1800, turn: between(this.random, -0.25, 0.25) };
  }
}

export function* over(ms: number, at: (share: number) => Placed[]): Generator<Placed[]> {
  const ticks = Math.round(ms / TICK_MS);
  for (let tick = 1; tick <= ticks; tick++) yield at((1 - Math.cos((Math.PI * tick) / ticks)) / 2);
}

export const hold = (ms: number, things: Placed[]) => over(ms, () => things);

export function blend(from: Placed, to: Placed, share: number): Placed {
  const mix = (key: 'x' | 'y' | 'size' | 'turn') => from[key] + (to[key] - from[key]) * share;
  return { ...to, x: mix('x'), y: mix('y'), size: mix('size'), turn: mix('turn') };
}

export const glide = (ms: number, from: Placed[], to: Placed[]) =>
  over(ms, (share) => from.map((thing, i) => blend(thing, to[i], share)));

/** Turns about the middle of the frame, and then shifts. */
export function shifted(things: Placed[], dx: number, dy: number, turn = 0): Placed[] {
  return things.map((thing) => {
    const [[x, y]] = rotate([[thing.x - WIDTH / 2, thing.y - HEIGHT / 2]], turn);
    return { ...thing, x: x + WIDTH / 2 + dx, y: y + HEIGHT / 2 + dy, turn: thing.turn + turn };
  });
}

export const withdrawn = (hand: Placed): Placed => ({ ...hand, y: HEIGHT + 230 });

/** A hand comes down over `from`, leaves `to` in its place, and goes. Either may be missing. */
export function* handle(cast: Cast, others: Placed[], from?: Placed, to?: Placed, restMs = 150): Generator<Placed[]> {
  const [start, end] = [from ?? to, to ?? from] as Placed[];
  const hand = cast.hand(start.x, start.y);
  const there = { ...hand, x: end.x, y: end.y };
  const [before, after] = [from ? [from] : [], to ? [to] : []];
  yield* glide(300, [...others, ...before, withdrawn(hand)], [...others, ...before, hand]);
  yield* hold(restMs, [...others, ...before, hand]);
  if (from && to) yield* glide(200, [...others, from, hand], [...others, to, there]);
  yield* glide(300, [...others, ...after, there], [...others, ...after, withdrawn(there)]);
}
