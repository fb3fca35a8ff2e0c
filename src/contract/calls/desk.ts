import { z } from 'zod';
import { RIPENESS } from '@/core/colour/ripeness';
import { TRAIT_IDS } from '@/core/grading/traits';
import { PRESENTATIONS } from '@/core/pose/pose';
import { NOTES } from '@/core/shape/notes';
import type { Distribution } from '@/core/statistics/distribution';
import {
  type BlindFruit,
  type LotRecord,
  type LotShapes,
  type RegradePreview,
  type RepeatResult,
  regradeQuerySchema,
  repeatQuerySchema,
} from '../lot-findings';
import {
  comparisonQuerySchema,
  type HistoryChoices,
  historyQuerySchema,
  type LogEntry,
  type LotComparison,
  type LotSummary,
  reasonSchema,
  remarkSchema,
  type Trend,
  trendQuerySchema,
} from '../lot-history';
import {
  type Capture,
  fruitQuerySchema,
  type Lot,
  lotDetailsSchema,
  lotQuerySchema,
  nameSchema,
  type Page,
  type StoredFruit,
} from '../lots';
import { personNameSchema } from '../people';
import { type Revision, type RevisionPhotos, stationNameSchema, type Verification } from '../signing';
import { type StoredSpecification, specificationSchema, varietySchema } from '../specifications';

const byId = z.object({ id: z.uuid() });
const ofLot = z.object({ lotId: z.uuid() });
const ofPresentation = ofLot.extend({ presentation: z.enum(PRESENTATIONS) });
/** Without an author, a correction is the operator's and has no reason. */
const correction = byId.extend({ author: z.object({ by: personNameSchema, reason: reasonSchema }).optional() });
const note = z.literal(NOTES).nullable();
const ripeness = z.enum(RIPENESS).nullable();
const SAMPLE = 'A sample is from 5 to 500 fruit.';

export const DESK_CALLS = {
  lots: lotQuerySchema,
  lot: byId,
  fruit: fruitQuerySchema,
  distribution: ofPresentation.extend({ trait: z.enum(TRAIT_IDS) }),
  capture: byId,
  oneFruit: byId,
  flipFruit: correction,
  giveNote: correction.extend({ note }),
  giveRipeness: correction.extend({ ripeness }),
  takeOutCapture: correction.extend({ undone: z.boolean() }),
  specifications: z.void(),
  saveSpecification: z.object({ variety: varietySchema, specification: specificationSchema }),
  specificationVersions: z.object({ variety: nameSchema('A variety') }),
  renameVariety: z.object({ from: varietySchema, to: varietySchema }),
  history: historyQuerySchema,
  historyChoices: z.object({ simulated: z.boolean() }),
  compareLots: comparisonQuerySchema,
  varietyTrend: trendQuerySchema,
  lotRecord: ofLot,
  lotShapes: ofPresentation,
  lotLog: ofLot.extend({ fruitId: z.uuid().optional(), offset: z.int().min(0), limit: z.int().min(1).max(500) }),
  setLotDetails: ofLot.extend({ details: lotDetailsSchema, reason: remarkSchema }),
  deleteEmptyLot: ofLot,
  setReference: ofPresentation,
  previewRegrade: regradeQuerySchema,
  regrade: z.object({ query: regradeQuerySchema, state: z.string(), reason: reasonSchema }),
  startRescoring: ofLot.extend({ count: z.int(SAMPLE).min(5, SAMPLE).max(500, SAMPLE) }),
  blindFruit: byId,
  rescore: byId.extend({ fruitId: z.uuid(), note, ripeness }),
  previewRepeat: repeatQuerySchema,
  addRepeat: repeatQuerySchema,
  withdrawRepeat: byId.extend({ reason: reasonSchema }),
  signLot: ofLot.extend({ state: z.string(), remark: remarkSchema }),
  reopenLot: ofLot.extend({ reason: reasonSchema }),
  verifyLot: ofLot,
  revisionPhotos: ofLot.extend({ number: z.int() }),
  trustKey: z.object({
    fingerprint: z.string().max(100),
    name: stationNameSchema,
  }),
};

export interface DeskResults {
  lots: Page<Lot>;
  lot: Lot;
  fruit: Page<StoredFruit>;
  distribution: Distribution | null;
  capture: Capture & { fruits: StoredFruit[] };
  oneFruit: {
    fruit: StoredFruit;
    capture: DeskResults['capture'];
    label: string;
    isSigned: boolean;
    /** The full frame of each side that was taken. */
    frames: ('kept' | 'expired' | 'lost')[];
  };
  flipFruit: StoredFruit;
  giveNote: StoredFruit;
  giveRipeness: StoredFruit;
  takeOutCapture: Capture;
  specifications: StoredSpecification[];
  saveSpecification: StoredSpecification;
  specificationVersions: StoredSpecification[];
  renameVariety: { renamed: number; signed: number };
  history: Page<LotSummary>;
  historyChoices: HistoryChoices;
  compareLots: LotComparison;
  varietyTrend: Trend;
  lotRecord: LotRecord;
  lotShapes: LotShapes;
  lotLog: Page<LogEntry>;
  setLotDetails: Omit<Lot, 'tallies'>;
  deleteEmptyLot: string;
  setReference: LotShapes;
  previewRegrade: RegradePreview;
  regrade: RegradePreview;
  startRescoring: string;
  blindFruit: BlindFruit[];
  rescore: { isFinished: boolean };
  previewRepeat: RepeatResult;
  addRepeat: string;
  withdrawRepeat: string;
  signLot: Revision;
  reopenLot: Revision;
  verifyLot: Verification;
  revisionPhotos: RevisionPhotos;
  trustKey: string;
}

export type DeskErrorCode = 'signed-lot' | 'lot-changed' | 'altered' | 'nobody-named' | 'bad-key';
