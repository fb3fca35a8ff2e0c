import { rollups, sum } from 'd3-array';
import type { LotRecord, Provenance } from '@/contract/lot-findings';
import { readForest } from '../../shape/forest-file';
import { listRevisions } from '../../signing/revisions';
import { getCalibration, summarise } from '../../store/calibrations';
import { listForests } from '../../store/forests';
import { type Instruments, instrumentsOfLot, leftOutOfLot, stateOfLot } from '../../store/lot-facts';
import { specificationOfLot, specificationOfVariety } from '../../store/specifications';
import type { Store } from '../../store/store';
import { hasSummary, readSummaries } from '../../store/summaries';
import { summariseLot } from './history';
import { listRepeats } from './repeats';
import { listRescorings } from './rescoring';

let defaultForest: Promise<{ sha256: string; labelledFruit: number }> | undefined;

async function provenanceOf(store: Store, lotId: string): Promise<Provenance> {
  defaultForest ??= readForest().then(({ sha256, labelledFruit }) => ({ sha256, labelledFruit }));
  const forests = [await defaultForest, ...listForests(store)];
  const instruments = instrumentsOfLot(store, lotId);
  const totalsBy = (key: (each: Instruments) => unknown) =>
    rollups(instruments, (alike) => ({ ...alike[0], fruit: sum(alike, ({ fruit }) => fruit) }), key).map(
      ([, all]) => all,
    );
  return {
    models: totalsBy((each) => each.modelSha256).map(({ modelSha256, fruit }) => ({ sha256: modelSha256, fruit })),
    forests: totalsBy((each) => each.forestSha256).map(({ forestSha256: sha256, fruit }) => ({
      ...{ sha256, fruit },
      labelledFruit: forests.find((forest) => forest.sha256 === sha256)?.labelledFruit ?? null,
    })),
    calibrations: totalsBy((each) => `${each.calibrationId} ${each.mmPerPx}`).map(
      ({ calibrationId, mmPerPx, fruit }) => ({
        calibration: calibrationId ? summarise(store, getCalibration(store, calibrationId)) : null,
        ...{ mmPerPx, fruit },
      }),
    ),
  };
}

/** What is signed must come from the lot's own rows, so a report asks for a `fresh` summary. */
export async function lotRecord(store: Store, lotId: string, { fresh = false } = {}): Promise<LotRecord> {
  const provenance = await provenanceOf(store, lotId);
  const read = store.db.transaction((): LotRecord => {
    const summary = !fresh && hasSummary(store, lotId) ? readSummaries(store, [lotId])[0] : summariseLot(store, lotId);
    const [specification, current] = [specificationOfLot(store, lotId), specificationOfVariety(store, summary.variety)];
    const isSame = JSON.stringify(current?.specification) === JSON.stringify(specification?.specification);
    return {
      ...{ summary, specification, provenance },
      state: stateOfLot(store, lotId),
      newerSpecification: isSame ? null : current,
      leftOut: leftOutOfLot(store, lotId),
      rescorings: listRescorings(store, lotId),
      repeats: listRepeats(store, lotId),
      revisions: listRevisions(store, lotId),
    };
  });
  return read();
}
