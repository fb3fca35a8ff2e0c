import type { HandlersOf } from '@/contract/api';
import type { BENCH_CALLS } from '@/contract/calls/bench';
import type { Station } from '../station';

export function benchHandlers(_station: Station): HandlersOf<typeof BENCH_CALLS> {
  return {};
}
