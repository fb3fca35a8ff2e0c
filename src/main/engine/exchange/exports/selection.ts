/** The lots of an export and their counted fruit, read a lot at a time. */
import { type ExportSummary, REMARKS } from '@/contract/exports';
import type { Capture, StoredFruit } from '@/contract/lots';
import { capturesOfLot } from '../../store/captures';
import { COUNTED_FRUIT } from '../../store/fruit';
import { getLotHead, type LotHead } from '../../store/lots';
import type { Store } from '../../store/store';
import type { Findings } from '../fruit-table';
import type { Report } from '../progress';

export interface FruitRecord
  extends Findings,
    Pick<StoredFruit, 'id' | 'position' | 'givenNote' | 'givenRipeness' | 'defect'> {
  capture: Capture;
  corrections: number;
  forestTaught: boolean;
}

export interface LotRecord {
  lot: LotHead;
  fruits: FruitRecord[];
  /** Removed, replaced or cut by the frame's edge. */
  leftOut: number;
}

const FRUIT = `SELECT fruit.id, capture_id, position, presentation, measurements, ripeness, usda_class, conformity,
    note, blossom_score, confidence, given_note, given_ripeness, defect,
    (SELECT count(*) FROM corrections WHERE fruit_id = fruit.id AND kind != 'second-view'),
    forest_sha256 IN (SELECT sha256 FROM forests WHERE labelled_fruit > 0)
  FROM ${COUNTED_FRUIT} WHERE lot_id = ? ORDER BY captures.sequence, position`;
const SEEN = `SELECT count(*) FROM fruit JOIN captures ON captures.id = capture_id
  WHERE lot_id = ? AND undone_at IS NULL`;

// biome-ignore lint/suspicious/noExplicitAny: rows are read as arrays, which is twice as fast over a million fruit
function recordOf(row: any[], captures: Map<string, Capture>): FruitRecord {
  const [id, captureId, position, presentation, measurements, ripeness, usdaClass, conformity, note] = row;
  const [score, confidence, givenNote, givenRipeness, defect, corrections, forestTaught] = row.slice(9);
  return Object.assign(JSON.parse(measurements), {
    id,
    position,
    presentation,
    ripeness,
    usdaClass,
    givenNote,
    givenRipeness,
    defect,
    corrections,
    capture: captures.get(captureId),
    conformity: JSON.parse(conformity),
    blossomEnd: note && { note, score, confidence },
    forestTaught: forestTaught === 1,
  });
}

export function noteOf({ givenNote, blossomEnd }: Pick<StoredFruit, 'givenNote' | 'blossomEnd'>): number | undefined {
  return givenNote ?? blossomEnd?.note;
}

export const isUntaught = (fruit: FruitRecord): boolean => !!fruit.blossomEnd && !fruit.forestTaught;
export const isUncalibrated = (fruit: FruitRecord): boolean => !!fruit.colour.value && !fruit.colourCalibrated;

export class Selection {
  readonly summary = Object.fromEntries(['lots', 'fruit', ...REMARKS].map((name) => [name, 0])) as ExportSummary;

  constructor(
    readonly store: Store,
    readonly lotIds: readonly string[],
    readonly report: Report,
  ) {}

  /** The names of the columns that were imported with these lots, in the order of their files. */
  externalNames(): string[] {
    const sql = 'SELECT key FROM json_each((SELECT external_ids FROM lots WHERE id = ?))';
    const namesOf = this.store.db.prepare<[string], string>(sql).pluck();
    return [...new Set(this.lotIds.flatMap((id) => namesOf.all(id)))];
  }

  /**
   * Each lot is read and converted in a transaction of its own, so it is of one moment. One transaction for them all
   * would make the write-ahead log grow for as long as a slow download takes.
   */
  *map<T>(convert: (record: LotRecord) => T, presentation?: StoredFruit['presentation']): Generator<T> {
    const { store, lotIds } = this;
    const [fruit, seen] = [store.db.prepare<[string], unknown[]>(FRUIT).raw(), store.db.prepare(SEEN).pluck()];
    const read = store.db.transaction((id: string) => {
      const captures = new Map(capturesOfLot(store, id).map((capture) => [capture.id, capture]));
      const counted = fruit.all(id).flatMap((row) => {
        const record = recordOf(row, captures);
        return record.cutOff ? [] : record;
      });
      const fruits = counted.filter((each) => !presentation || each.presentation === presentation);
      const record = { lot: getLotHead(store, id), fruits, leftOut: Number(seen.get(id)) - counted.length };
      this.count(record, counted.length - fruits.length);
      return convert(record);
    });
    for (const [index, id] of lotIds.entries()) {
      this.report(index, lotIds.length);
      yield read(id);
    }
  }

  private count({ lot, fruits, leftOut }: LotRecord, otherPresentation: number): void {
    const { summary } = this;
    summary.lots++;
    summary.fruit += fruits.length;
    summary.leftOut += leftOut;
    summary.otherPresentation += otherPresentation;
    summary.simulated += Number(lot.simulated);
    summary.untaught += fruits.filter(isUntaught).length;
    summary.uncalibrated += fruits.filter(isUncalibrated).length;
  }
}
