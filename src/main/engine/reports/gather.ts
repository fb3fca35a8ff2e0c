import type { LotRecord, LotShapes } from '@/contract/lot-findings';
import type { LogEntry } from '@/contract/lot-history';
import type { StoredFruit } from '@/contract/lots';
import type { LotJudgement } from '@/contract/specifications';
import { verdictOf } from '@/core/grading/specification';
import type { TraitId } from '@/core/grading/traits';
import { PRESENTATIONS, type Presentation } from '@/core/pose/pose';
import { type Distribution, distributionOf } from '@/core/statistics/distribution';
import { lotLog } from '../services/desk/lot-log';
import { lotRecord } from '../services/desk/lot-record';
import { evenSample, lotShapes } from '../services/desk/shapes';
import { judgeLot } from '../services/judging';
import { getFruits, getThumbnail } from '../store/fruit';
import { fruitLabels, measuredFruit } from '../store/lot-facts';
import type { Store } from '../store/store';

export const PHOTOS_IN_ROW = 6;
const CHARTED = ['diameterMm', 'hue', 'shapeIndex'] as const;

export interface Pictured {
  fruit: StoredFruit;
  label: string;
  thumbnail: string;
}

/** What a report says of the fruit of one presentation. */
export interface ReportPart {
  presentation: Presentation;
  judgement: LotJudgement | null;
  spreads: { trait: TraitId; spread: Distribution | null }[];
  shapes: LotShapes;
  offTypes: Pictured[];
  rejected: Pictured[];
  sample: Pictured[];
}

export interface ReportData {
  record: LotRecord;
  parts: ReportPart[];
  log: LogEntry[];
  madeAt: string;
}

function partOf(store: Store, lotId: string, presentation: Presentation): ReportPart {
  const all = measuredFruit(store, lotId, CHARTED).filter((fruit) => fruit.presentation === presentation);
  const [labelOf, shapes] = [fruitLabels(store, lotId), lotShapes(store, { lotId, presentation })];
  const pictured = (some: { id: string }[]) =>
    getFruits(
      store,
      some.map(({ id }) => id),
    ).map((fruit) => ({
      fruit,
      label: labelOf(fruit),
      thumbnail: `data:image/jpeg;base64,${getThumbnail(store, fruit.id).toString('base64')}`,
    }));
  const rejected = all.filter(({ conformity }) => conformity && verdictOf(JSON.parse(conformity)) === 'rejected');
  const offTypes = shapes.offTypes.filter(({ isLikely }) => isLikely).slice(0, PHOTOS_IN_ROW);
  return {
    ...{ presentation, shapes },
    judgement: judgeLot(store, { lotId, presentation }),
    spreads: CHARTED.map((trait) => ({
      trait,
      spread: distributionOf(all.flatMap(({ traits }) => traits[trait] ?? [])),
    })),
    offTypes: pictured(offTypes.map(({ fruit }) => fruit)),
    rejected: pictured(evenSample(rejected, PHOTOS_IN_ROW)),
    sample: pictured(evenSample(all, 2 * PHOTOS_IN_ROW)),
  };
}

/** All that a report prints, in no language yet. */
export async function gatherReport(store: Store, lotId: string): Promise<ReportData> {
  const record = await lotRecord(store, lotId, { fresh: true });
  const { tallies } = record.summary;
  const present = PRESENTATIONS.filter((each) => tallies[each].fruit + tallies[each].cutOff > 0);
  const parts = present.map((presentation) => partOf(store, lotId, presentation));
  return { record, parts, log: lotLog(store, lotId), madeAt: store.now() };
}
