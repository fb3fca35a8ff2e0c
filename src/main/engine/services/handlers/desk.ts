import type { HandlersOf } from '@/contract/api';
import type { DESK_CALLS } from '@/contract/calls/desk';
import { distributionOf } from '@/core/statistics/distribution';
import { getCapture } from '../../store/captures';
import { fruitOfCapture, listFruit, traitValuesOfLot } from '../../store/fruit';
import { getLot, listLots } from '../../store/lots';
import { currentSpecifications, saveSpecification } from '../../store/specifications';
import type { Station } from '../station';
import { flipFruit, giveNote } from '../teaching';

export function deskHandlers(station: Station): HandlersOf<typeof DESK_CALLS> {
  const { store } = station;
  return {
    lots: (query) => listLots(store, query),
    lot: ({ id }) => getLot(store, id),
    fruit: (query) => listFruit(store, query),
    distribution: (of) => distributionOf(traitValuesOfLot(store, of)),
    capture: ({ id }) => ({ ...getCapture(store, id), fruits: fruitOfCapture(store, id) }),
    flipFruit: async ({ id }) => station.announce(await flipFruit(station, id)),
    giveNote: ({ id, note }) => station.announce(giveNote(store, id, note)),
    specifications: () => currentSpecifications(store),
    saveSpecification: ({ variety, specification }) =>
      station.announce(saveSpecification(store, variety, specification)),
  };
}
