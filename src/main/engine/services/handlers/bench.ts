import type { HandlersOf } from '@/contract/api';
import type { BENCH_CALLS } from '@/contract/calls/bench';
import { nextAction } from '../../store/bench-actions';
import { lastCaptureId } from '../../store/trays';
import { mendFruit, moveTray, stepThroughActions, trayOf } from '../mending';
import type { Station } from '../station';

export function benchHandlers(station: Station): HandlersOf<typeof BENCH_CALLS> {
  const { store, counter } = station;
  /** The fruit in view are measured again, so that their labels follow the record. */
  async function mended<T>(result: T): Promise<T> {
    await station.vision.forgetGrades();
    return station.announce(result);
  }
  return {
    finishView: (view) => counter.finish(view),
    markDefect: ({ id, defect, author }) => mended(mendFruit(store, id, { defect }, author)),
    setFruitRemoved: ({ id, removed, author }) =>
      mended(mendFruit(store, id, { leftOut: removed ? 'removed' : null }, author)),
    tray(of) {
      const captureId = 'captureId' in of ? of.captureId : lastCaptureId(store, of.simulated);
      return captureId ? trayOf(store, captureId) : null;
    },
    moveTray: ({ captureId, lotId, author }) => mended(moveTray(store, captureId, lotId, author)),
    undoable: ({ lotId }) => ({ undo: !!nextAction(store, lotId, 'undo'), redo: !!nextAction(store, lotId, 'redo') }),
    stepThroughActions: ({ lotId, step }) => mended(stepThroughActions(store, lotId, step)),
  };
}
