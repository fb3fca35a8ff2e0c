import { setImmediate } from 'node:timers/promises';
import { extent } from 'd3-array';
import type {
  ComparisonQuery,
  HistoryChoices,
  HistoryQuery,
  LotComparison,
  LotSummary,
  Trend,
  TrendQuery,
} from '@/contract/lot-history';
import type { Page } from '@/contract/lots';

import { PRESENTATIONS } from '@/core/pose/pose';
import { controlChart } from '@/core/statistics/control-chart';

import { verdictOfPresentations } from '@/core/statistics/main-presentation';
import { momentsOf, sideBySide } from '@/core/statistics/side-by-side';
import { capturesOfLot } from '../../store/captures';
import { traitValuesOfLot } from '../../store/fruit';
import { allTraitValues, capturesBeforeFailedCheck, measuredFruit } from '../../store/lot-facts';
import { getLot } from '../../store/lots';
import type { Store } from '../../store/store';
import {
  lotsWithoutSummary,
  momentsOverTime,
  readSummaries,
  saveSummary,
  searchSummaries,
  summaryChoices,
  type TraitMoments,
} from '../../store/summaries';
import { judgeLot } from '../judging';

/** The bench shares this thread, so summaries are made in slices no longer than this. */
const SLICE_MS = 25;

/** From the lot's own rows, never from the cache. */
export function summariseLot(store: Store, id: string): LotSummary {
  const [fruit, lot, captures] = [measuredFruit(store, id), getLot(store, id), capturesOfLot(store, id)];
  const [firstAt = lot.createdAt, lastAt = lot.createdAt] = extent(captures, ({ takenAt }) => takenAt);
  const unchecked = capturesBeforeFailedCheck(store, id);
  return {
    ...lot,
    ...{ firstAt, lastAt },
    fruit: fruit.length,
    verdict: verdictOfPresentations(
      lot.tallies,
      (presentation) => judgeLot(store, { lotId: id, presentation })?.verdict,
    ),
    doubtful: fruit.filter(({ hadAlarm, captureId }) => hadAlarm || unchecked.has(captureId)).length,
    operators: [...new Set(captures.flatMap(({ operator }) => operator ?? []))],
  };
}

function traitMoments(store: Store, lotId: string): TraitMoments {
  const moments: TraitMoments = { whole: {}, cut: {} };
  for (const presentation of PRESENTATIONS) {
    for (const [trait, values] of allTraitValues(store, lotId, presentation)) {
      moments[presentation][trait] = momentsOf(values) ?? undefined;
    }
  }
  return moments;
}

/** Reads once every lot has its summary. One pass is not enough, since lots can change between slices. */
export async function withSummaries<T>(store: Store, read: () => T): Promise<T> {
  const fillSlice = store.db.transaction(() => {
    const until = performance.now() + SLICE_MS;
    const stale = lotsWithoutSummary(store);
    do {
      const id = stale.pop();
      if (!id) break;
      saveSummary(store, summariseLot(store, id), traitMoments(store, id));
    } while (performance.now() < until);
    return stale.length ? undefined : { result: read() };
  });
  const readIfFresh = store.db.transaction(() => (lotsWithoutSummary(store).length ? undefined : { result: read() }));
  for (let done = readIfFresh() ?? fillSlice.immediate(); ; done = fillSlice.immediate()) {
    if (done) return done.result;
    await setImmediate();
  }
}

export function lotHistory(store: Store, query: HistoryQuery): Promise<Page<LotSummary>> {
  return withSummaries(store, () => searchSummaries(store, query));
}

export function historyChoices(store: Store, simulated: boolean): Promise<HistoryChoices> {
  return withSummaries(store, () => summaryChoices(store, simulated));
}

export function compareLots(store: Store, { ids, ...of }: ComparisonQuery): Promise<LotComparison> {
  return withSummaries(store, () => {
    const sides = sideBySide(ids.map((lotId) => traitValuesOfLot(store, { lotId, ...of })));
    return readSummaries(store, ids).map((lot, i) => ({ lot, side: sides[i] }));
  });
}

export async function varietyTrend(store: Store, query: TrendQuery): Promise<Trend> {
  const lots = await withSummaries(store, () => momentsOverTime(store, query));
  return { lots, chart: controlChart(lots.map(({ mean }) => mean)) };
}
