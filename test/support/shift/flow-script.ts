import { between, pick } from '@/core/random';
import { HEIGHT, WIDTH } from './camera';
import { blend, type Cast, hold, type Script, TICK_MS, withdrawn } from './moves';

import type { Placed } from './sprites';

/** Three lanes with a fruit every 200 px on average make 10 fruit a second at this speed, in pixels a millisecond. */
export const BELT_SPEED = 0.667;
const LANES = [140, 360, 580];

/** A belt that stops now and then and is jolted, with fruit that roll and hands that reach over it. */
export function* flowShift(cast: Cast, fruit: number, isCalm = false): Script {
  const { random } = cast;
  const gaps = LANES.map(() => between(random, 0, 200));
  let [belt, crate, speed, stoppedTicks] = [[] as (Placed & { spin: number })[], cast.crates[0], BELT_SPEED, 0];
  let reach: { hand: Placed; tick: number } | undefined;
  const happens = (everyMs: number) => !isCalm && random() < TICK_MS / everyMs;
  yield* hold(600, []);
  while (cast.count < fruit || belt.length) {
    if (happens(8000)) crate = pick(random, cast.crates);
    if (happens(15_000)) stoppedTicks = 40;
    speed += ((stoppedTicks-- > 0 ? 0 : BELT_SPEED) - speed) * 0.3;
    const step = speed * TICK_MS + (happens(10_000) ? 40 : 0);
    belt = belt
      .map((each) => ({ ...each, x: each.x + step, turn: each.turn + each.spin * step }))
      .filter(({ x }) => x < WIDTH + 120);
    for (const [lane, y] of LANES.entries()) {
      gaps[lane] -= step;
      if (gaps[lane] > 0 || cast.count >= fruit) continue;
      const spin = random() < 0.2 ? between(random, -0.001, 0.001) : 0;
      belt.push({ ...cast.fruit(crate, -120 - gaps[lane], y + between(random, -25, 25)), spin });
      gaps[lane] += between(random, 150, 250);
    }
    if (!reach && happens(5000))
      reach = { hand: cast.hand(between(random, 250, WIDTH - 250), between(random, 150, HEIGHT - 150)), tick: 0 };
    if (reach && ++reach.tick > 60) reach = undefined;
    yield reach
      ? [...belt, blend(withdrawn(reach.hand), reach.hand, Math.min(1, reach.tick / 9, (60 - reach.tick) / 9))]
      : belt;
  }
  yield* hold(1200, []);
}

/** Things that cross the frame one behind another. */
export function* parade(things: Placed[], speed: number): Script {
  let start = 0;
  const spaced = things.map((thing) => {
    start -= thing.size + 30;
    return { ...thing, x: start + thing.size / 2 };
  });
  yield* hold(600, []);
  for (let moved = 0; moved < WIDTH - start; moved += speed * TICK_MS) {
    yield spaced
      .map((thing) => ({ ...thing, x: thing.x + moved }))
      .filter(({ x, size }) => x > -size && x < WIDTH + size);
  }
  yield* hold(1200, []);
}
