import type { HandlersOf } from '@/contract/api';
import type { DESK_CALLS } from '@/contract/calls/desk';
import { distributionOf } from '@/core/statistics/distribution';
import { trustKey } from '../../signing/keys';
import { openRevision, photosOfRevision } from '../../signing/revisions';
import { reopenLot, signLot } from '../../signing/sign';
import { verifyLot } from '../../signing/verify';
import { getCapture } from '../../store/captures';
import { fruitOfCapture, listFruit, traitValuesOfLot } from '../../store/fruit';
import { getLot, listLots, setLotDetails } from '../../store/lots';
import { readSettings } from '../../store/settings';
import { currentSpecifications, saveSpecification, versionsOfVariety } from '../../store/specifications';
import { flipFruit, giveNote, giveRipeness, named, takeOutCapture } from '../desk/corrections';
import { deleteEmptyLot } from '../desk/delete-lot';
import { fruitEvidence } from '../desk/fruit-evidence';
import { compareLots, historyChoices, lotHistory, varietyTrend } from '../desk/history';
import { lotLog } from '../desk/lot-log';
import { lotRecord } from '../desk/lot-record';
import { previewRegrade, regrade } from '../desk/regrade';
import { renameVariety } from '../desk/rename-variety';
import { addRepeat, previewRepeat, withdrawRepeat } from '../desk/repeats';
import { blindFruit, rescore, startRescoring } from '../desk/rescoring';
import { lotShapes, setReference } from '../desk/shapes';
import { requireQa } from '../qa-guard';
import type { Station } from '../station';

export function deskHandlers(station: Station): HandlersOf<typeof DESK_CALLS> {
  const { store } = station;
  const changed = <T>(result: T) => station.announce(result);
  const atDesk = () => named(readSettings(store).qaPerson);
  const withPin = () => named(requireQa(store));
  return {
    lots: (query) => listLots(store, query),
    lot: ({ id }) => getLot(store, id),
    fruit: (query) => listFruit(store, query),
    distribution: (of) => distributionOf(traitValuesOfLot(store, of)),
    capture: ({ id }) => ({ ...getCapture(store, id), fruits: fruitOfCapture(store, id) }),
    oneFruit: ({ id }) => fruitEvidence(store, id),
    flipFruit: async ({ id, author }) => changed(flipFruit(store, await station.forest(), id, author)),
    giveNote: ({ id, note, author }) => changed(giveNote(store, id, note, author)),
    giveRipeness: ({ id, ripeness, author }) => changed(giveRipeness(store, id, ripeness, author)),
    takeOutCapture: ({ id, undone, author }) => changed(takeOutCapture(store, id, undone, author)),

    specifications: () => currentSpecifications(store),
    specificationVersions: ({ variety }) => versionsOfVariety(store, variety),
    saveSpecification({ variety, specification }) {
      requireQa(store);
      return changed(saveSpecification(store, variety, specification));
    },
    renameVariety: ({ from, to }) => changed(renameVariety(store, from, to, requireQa(store))),

    history: (query) => lotHistory(store, query),
    historyChoices: ({ simulated }) => historyChoices(store, simulated),
    compareLots: (query) => compareLots(store, query),
    varietyTrend: (query) => varietyTrend(store, query),

    lotRecord: ({ lotId }) => lotRecord(store, lotId),
    lotShapes: (of) => lotShapes(store, of),
    lotLog({ lotId, fruitId, offset, limit }) {
      const entries = lotLog(store, lotId, fruitId);
      return { items: entries.slice(offset, offset + limit), total: entries.length };
    },
    setLotDetails: ({ lotId, details, reason }) =>
      changed(setLotDetails(store, lotId, details, { by: atDesk(), reason })),
    deleteEmptyLot({ lotId }) {
      requireQa(store);
      return changed(deleteEmptyLot(store, lotId));
    },
    setReference: (of) => changed(setReference(store, of, withPin())),
    previewRegrade: (query) => previewRegrade(store, query),
    regrade: async ({ query, state, reason }) => changed(await regrade(store, query, { by: withPin(), reason }, state)),

    startRescoring: ({ lotId, count }) => changed(startRescoring(store, lotId, count, atDesk())),
    blindFruit: ({ id }) => blindFruit(store, id),
    rescore: ({ id, ...score }) => changed({ isFinished: rescore(store, id, [score]) }),
    previewRepeat: (query) => previewRepeat(store, query),
    addRepeat: (query) => changed(addRepeat(store, query, atDesk())),
    withdrawRepeat: ({ id, reason }) => changed(withdrawRepeat(store, id, { by: withPin(), reason })),

    signLot: async ({ lotId, ...signing }) => changed(await signLot(store, lotId, { ...signing, by: withPin() })),
    reopenLot: ({ lotId, reason }) => changed(reopenLot(store, lotId, withPin(), reason)),
    verifyLot: ({ lotId }) => verifyLot(store, lotId),
    revisionPhotos: async ({ lotId, number }) => photosOfRevision(await openRevision(store, lotId, number)),
    trustKey: ({ fingerprint, name }) => changed(trustKey(store, fingerprint, name, withPin())),
  };
}
