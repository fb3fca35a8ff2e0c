import type { HandlersOf } from '@/contract/api';
import type { MODELS_CALLS } from '@/contract/calls/models';
import { requireQa } from '../qa-guard';
import type { Station } from '../station';

export function modelsHandlers(station: Station): HandlersOf<typeof MODELS_CALLS> {
  const { model, store } = station;
  return {
    models: () => model.state(),
    async useModel({ id }) {
      await model.library.choose(id, requireQa(store), model.check);
      return station.announce(await model.state());
    },
  };
}
