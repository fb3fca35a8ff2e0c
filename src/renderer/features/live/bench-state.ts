import type { LiveUpdate } from '@/contract/live';
import type { PictureFault } from '@/core/picture/quality';

/** Flags that are about the whole bench, and not one fruit. */
const BENCH_ALARMS = ['camera-moved', 'light-changed', 'marks-hidden', 'check-failed', 'no-own-colours'] as const;

/** As much of a live update as the screen's text depends on. It changes far less often than the outlines. */
export interface BenchState {
  inView: number;
  uncounted: number;
  attention: number;
  isStill: boolean;
  hasHand: boolean;
  fault?: PictureFault;
  alarm?: (typeof BENCH_ALARMS)[number];
}

export const EMPTY_BENCH: BenchState = { inView: 0, uncounted: 0, attention: 0, isStill: true, hasHand: false };

export function benchStateOf({ fruits, isStill, hasHand, fault }: LiveUpdate): BenchState {
  const real = fruits.filter(({ counted }) => counted?.state !== 'removed');
  return {
    ...{ isStill, hasHand, fault },
    inView: real.length,
    uncounted: real.filter(({ counted }) => counted?.state !== 'counted').length,
    attention: real.filter(({ measured }) => measured?.attention).length,
    alarm: BENCH_ALARMS.find((each) => fruits.some(({ measured }) => measured?.flags.includes(each))),
  };
}
