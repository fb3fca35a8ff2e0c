import { times } from '@/core/numbers';
import { between, pick } from '@/core/random';
import { HEIGHT, WIDTH } from './camera';
import { type Cast, glide, handle, hold, type Script, type Step, shifted } from './moves';

import type { Placed, Sprite } from './sprites';

/** The operator lets the tray rest, and does not go on while the screen still says that it is waiting for that. */
function* look(tray: Placed[]): Script {
  yield* hold(700, tray);
  yield 'wait';
}

/** Twelve cups, which put every tray's fruit in the same places. */
export function cups(cast: Cast, crate: Sprite[]): Placed[] {
  const jitter = () => between(cast.random, -6, 6);
  return times(12, (i) => cast.fruit(crate, 235 + 270 * (i % 4) + jitter(), 150 + 210 * Math.floor(i / 4) + jitter()));
}

function* arrive(cast: Cast, old: Placed[], tray: Placed[]): Script {
  const way = pick(cast.random, ['pushes', 'follows', 'is set down', 'is swapped unseen']);
  if (way === 'pushes') yield* glide(700, [...old, ...shifted(tray, WIDTH, 0)], [...shifted(old, -WIDTH, 0), ...tray]);
  else if (way === 'is swapped unseen') yield 'reload';
  else {
    yield* glide(400, old, shifted(old, 0, HEIGHT));
    yield* hold(300, []);
    if (way === 'follows') yield* glide(500, shifted(tray, -WIDTH, 0), tray);
  }
}

/** Shifts the whole tray, which makes two of its fruit roll a little. */
function nudged({ random }: Cast, tray: Placed[]): Placed[] {
  const rolled = [pick(random, tray), pick(random, tray)];
  const roll = (fruit: Placed) => ({
    ...fruit,
    x: fruit.x + between(random, -15, 15),
    turn: fruit.turn + between(random, -0.4, 0.4),
    size: fruit.size * between(random, 0.97, 1.03),
  });
  const loose = tray.map((fruit) => (rolled.includes(fruit) ? roll(fruit) : fruit));
  return shifted(loose, between(random, -90, 90), between(random, -25, 25), between(random, -0.04, 0.04));
}

/** The first fruit as a careless operator lays it. */
function mislaid({ random }: Cast, [first, second]: Placed[]): Placed {
  return pick(random, [
    { ...first, x: 25 },
    { ...first, turn: Math.PI },
    { ...first, x: second.x - 0.4 * (first.size + second.size) },
  ]);
}

function* workOnTray(cast: Cast, old: Placed[]): Generator<Step, Placed[]> {
  const { random } = cast;
  const chance = (share: number) => random() < share;
  const all = cups(cast, pick(random, cast.crates));
  const later = chance(0.3) ? all.splice(9) : [];
  const wrong = chance(0.4) ? mislaid(cast, all) : undefined;
  let tray = wrong ? [wrong, ...all.slice(1)] : all;
  yield* arrive(cast, old, tray);
  if (chance(0.2)) yield* handle(cast, tray.slice(0, -1), tray.at(-1), tray.at(-1), 1200);
  yield* look(tray);
  if (wrong) {
    yield* handle(cast, all.slice(1), wrong, all[0]);
    tray = all;
    yield* look(tray);
  }
  if (chance(0.2)) {
    yield* handle(cast, tray.slice(1), tray[0]);
    tray = tray.slice(1);
    yield* look(tray);
  }
  for (const fruit of later) {
    yield* handle(cast, tray, undefined, fruit);
    tray = [...tray, fruit];
  }
  if (later.length) yield* look(tray);
  if (chance(0.4)) {
    const next = nudged(cast, tray);
    yield* glide(200, tray, next);
    tray = next;
    yield* look(tray);
  }
  if (chance(0.15)) yield* ['pedal', 'pedal'] as const;
  if (chance(0.1)) {
    yield 'reload';
    yield* look(tray);
  }
  return tray;
}

/** One fruit at a time, always in the same spot, as on a scale's pan. */
function* weighOneByOne(cast: Cast, old: Placed[]): Script {
  yield* glide(400, old, shifted(old, 0, HEIGHT));
  const crate = pick(cast.random, cast.crates);
  for (let i = 0; i < 4; i++) {
    const fruit = cast.fruit(crate, WIDTH / 2, HEIGHT / 2);
    yield* hold(400, []);
    yield* handle(cast, [], undefined, fruit);
    yield* look([fruit]);
    const turned = { ...fruit, turn: fruit.turn + 1, x: fruit.x + 30 };
    if (i === 0) yield* [...handle(cast, [], fruit, turned), ...look([turned])];
    yield* handle(cast, [], i ? fruit : turned);
  }
  yield* hold(400, []);
}

export function* trayShift(cast: Cast, fruit: number): Script {
  let tray: Placed[] = [];
  yield* look(tray);
  while (cast.count < fruit) {
    tray = yield* workOnTray(cast, tray);
    if (cast.random() > 0.06) continue;
    yield* weighOneByOne(cast, tray);
    tray = [];
  }
}
