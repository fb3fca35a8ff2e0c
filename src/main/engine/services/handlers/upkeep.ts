import type { HandlersOf } from '@/contract/api';
import type { UPKEEP_CALLS } from '@/contract/calls/upkeep';
import type { Station } from '../station';

export function upkeepHandlers(_station: Station): HandlersOf<typeof UPKEEP_CALLS> {
  return {};
}
