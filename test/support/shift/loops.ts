/** Clips whose last frame leads back into their first, at 30 frames a second. */
import { times } from '@/core/numbers';
import { BELT_SPEED } from './flow-script';
import { type Cast, shifted, TICK_MS } from './moves';
import type { Placed } from './sprites';
import { cups } from './tray-script';

const BELT_TICKS = 75;

/** Ten fruit a second, in three lanes. */
export function beltLoop(cast: Cast): Placed[][] {
  const length = BELT_TICKS * TICK_MS * BELT_SPEED;
  const fruit = [8, 9, 8].flatMap((count, lane) =>
    times(count, (i) => cast.fruit(cast.crates[0], (length * (i + lane / 3)) / count, 140 + 220 * lane)),
  );
  return times(BELT_TICKS, (tick) =>
    fruit.map((each) => ({ ...each, x: ((each.x + (length * tick) / BELT_TICKS) % length) - 150 })),
  );
}

/** Twelve fruit that never come to rest, so that every frame must be tracked. */
export function swayingTray(cast: Cast): Placed[][] {
  const tray = cups(cast, cast.crates[0]);
  return times(30, (tick) => shifted(tray, 40 * Math.cos((Math.PI * tick) / 15), 25 * Math.sin((Math.PI * tick) / 15)));
}
