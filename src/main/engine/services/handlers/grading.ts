import type { HandlersOf } from '@/contract/api';
import type { GRADING_CALLS } from '@/contract/calls/grading';
import { version } from '../../../../../package.json';
import { currentCalibrations, summarise } from '../../store/calibrations';
import { adoptForest } from '../../store/forests';
import { openLot } from '../../store/lots';
import { addPerson, listPeople } from '../../store/people';
import { changeSettings, readSettings } from '../../store/settings';
import { colourOfLot, judgeLot } from '../judging';
import { requireQa } from '../qa-guard';
import type { Station } from '../station';
import { teachingState, trainForest } from '../teaching';

export function gradingHandlers(station: Station): HandlersOf<typeof GRADING_CALLS> {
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
    openLot: (lot) => station.announce(openLot(store, lot)),

    people: () => listPeople(store),
    addPerson: (person) => station.announce(addPerson(store, person)),
    calibrations: () => currentCalibrations(store).map((calibration) => summarise(store, calibration)),
    judgement: (of) => judgeLot(store, of),
    colourOfLot: ({ id }) => colourOfLot(store, id),
    teaching: () => teachingState(store),
    trainForest: async () => station.announce(await trainForest(station)),
    async adoptForest({ sha256 }) {
      requireQa(store);
      await adoptForest(store, sha256);
      await station.forest();
      return station.announce(teachingState(store));
    },
  };
}
