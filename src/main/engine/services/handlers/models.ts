import type { HandlersOf } from '@/contract/api';
import type { MODELS_CALLS } from '@/contract/calls/models';
import type { Station } from '../station';

export function modelsHandlers(_station: Station): HandlersOf<typeof MODELS_CALLS> {
  return {};
}
