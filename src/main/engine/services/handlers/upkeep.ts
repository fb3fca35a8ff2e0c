import type { HandlersOf } from '@/contract/api';
import type { UPKEEP_CALLS } from '@/contract/calls/upkeep';
import { deletePin, pinState, resetPins, savePin } from '../../store/pins';
import { storeWarnings } from '../../upkeep/warnings';
import { hasGpuFailed } from '../../vision/device';
import { givePin, requireQa } from '../qa-guard';
import type { Station } from '../station';

export function upkeepHandlers(station: Station): HandlersOf<typeof UPKEEP_CALLS> {
  const { store } = station;
  return {
    async warnings() {
      const { device } = await station.vision.describe();
      return [
        ...storeWarnings(store),
        ...(pinState(store).resetDueAt
          ? ['Someone has asked to reset every QA PIN. Entering any QA PIN cancels that.']
          : []),
        ...(hasGpuFailed(device)
          ? ['The GPU has failed, so the CPU has taken over. Nothing was lost. Restart Lyco to try the GPU again.']
          : []),
      ];
    },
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
    cancelPinReset() {
      // Giving the PIN is what cancels it.
      requireQa(store);
      return pinState(store);
    },
    resetPins: () => station.announce(resetPins(store)),
  };
}
