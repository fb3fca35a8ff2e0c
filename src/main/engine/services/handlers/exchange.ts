import type { HandlersOf } from '@/contract/api';
import type { EXCHANGE_CALLS } from '@/contract/calls/exchange';
import type { Station } from '../station';

export function exchangeHandlers(_station: Station): HandlersOf<typeof EXCHANGE_CALLS> {
  return {};
}
