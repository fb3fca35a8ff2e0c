import type { HandlersOf } from '@/contract/api';
import type { UPKEEP_CALLS } from '@/contract/calls/upkeep';
import { deletePin, pinState, resetPins, savePin } from '../../store/pins';
import { givePin, requireQa } from '../qa-guard';
import type { Station } from '../station';

export function upkeepHandlers(station: Station): HandlersOf<typeof UPKEEP_CALLS> {
  const { store } = station;
  return {
    pins: () => pinState(store),
    async givePin(credentials) {
      await givePin(store, credentials);
      return station.announce(null);
    },
    async setPin(credentials) {
      await savePin(store, credentials, requireQa(store));
      return station.announce(pinState(store));
    },
    removePin({ name }) {
      deletePin(store, name, requireQa(store));
      return station.announce(pinState(store));
    },
    resetPins: () => station.announce(resetPins(store)),
  };
}
