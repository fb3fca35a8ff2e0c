import type { Handlers } from '@/contract/api';
import { distributionOf } from '@/core/statistics/distribution';
import { version } from '../../../../package.json';
import { currentCalibrations, summarise } from '../store/calibrations';
import { getCapture, setCaptureUndone, undoLastCapture } from '../store/captures';
import { adoptForest } from '../store/forests';
import { fruitOfCapture, listFruit, traitValuesOfLot } from '../store/fruit';
import { getLot, listLots, openLot } from '../store/lots';
import { changeSettings, readSettings } from '../store/settings';
import { currentSpecifications, saveSpecification } from '../store/specifications';
import { colourOfLot, judgeLot } from './judging';
import type { Station } from './station';
import { flipFruit, giveNote, teachingState, trainForest } from './teaching';

export function handlersFor(station: Station): Handlers {
  const { store, vision } = station;
  return {
    async status() {
      const { sha256, labelledFruit } = await station.forest();
      return { version, dataDir: store.dataDir, forest: { sha256, labelledFruit }, ...(await vision.describe()) };
    },
    settings: () => readSettings(store),
    async changeSettings(changes) {
      const settings = changeSettings(store, changes);
      await vision.forgetGrades();
      return station.announce(settings);
    },
    lots: (query) => listLots(store, query),
    lot: ({ id }) => getLot(store, id),
    openLot: (lot) => station.announce(openLot(store, lot)),
    fruit: (query) => listFruit(store, query),
    distribution: (of) => distributionOf(traitValuesOfLot(store, of)),
    capture: ({ id }) => ({ ...getCapture(store, id), fruits: fruitOfCapture(store, id) }),
    undoLastCapture: ({ lotId }) => station.announce(undoLastCapture(store, lotId)),
    setCaptureUndone: ({ id, undone }) => station.announce(setCaptureUndone(store, id, undone)),
    flipFruit: async ({ id }) => station.announce(await flipFruit(station, id)),
    giveNote: ({ id, note }) => station.announce(giveNote(store, id, note)),
    calibrations: () => currentCalibrations(store).map((calibration) => summarise(store, calibration)),
    specifications: () => currentSpecifications(store),
    saveSpecification: ({ variety, specification }) =>
      station.announce(saveSpecification(store, variety, specification)),
    judgement: (of) => judgeLot(store, of),
    colourOfLot: ({ id }) => colourOfLot(store, id),
    teaching: () => teachingState(store),
    trainForest: async () => station.announce(await trainForest(station)),
    async adoptForest({ sha256 }) {
      await adoptForest(store, sha256);
      await station.forest();
      return station.announce(teachingState(store));
    },
  };
}
