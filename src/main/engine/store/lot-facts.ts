import { LycoError } from '@/contract/errors';
import type { LeftOut } from '@/contract/lot-findings';
import type { Geometry, Observation } from '@/core/grading/fruit';
import { TRAIT_IDS, type TraitId, type TraitValues } from '@/core/grading/traits';
import type { Reason } from '@/core/measured';
import type { Presentation } from '@/core/pose/pose';
import { sha256Of } from '../sha256';
import { found } from './database';
import { COUNTED_FRUIT, traitSql } from './fruit';
import type { Store } from './store';

/** A counted fruit without its outline, which is most of the cost of reading one. */
export interface MeasuredFruit {
  id: string;
  captureId: string;
  presentation: Presentation;

  traits: TraitValues;
  hasShape: boolean;
  /** As JSON. */
  conformity: string | null;
  /** The bench's marks or its check put its size or colour in doubt as it was measured. */
  hadAlarm: boolean;
}

type Row = Omit<MeasuredFruit, 'traits' | 'hasShape' | 'hadAlarm'> & Record<'hasShape' | 'hadAlarm', number>;

const MEASURED = `${COUNTED_FRUIT} WHERE lot_id = ? AND NOT measurements ->> '$.cutOff'`;

/** In the order in which they were placed, without those cut off by the picture's edge, and with these traits only. */
export function measuredFruit({ db }: Store, lotId: string, wanted: readonly TraitId[] = []): MeasuredFruit[] {
  const rows = db.prepare<[string], Row & Record<TraitId, number | null>>(
    `SELECT fruit.id, capture_id AS captureId, presentation, conformity,
       ${wanted.map((trait) => `${traitSql(trait)} AS ${trait},`).join(' ')}
       measurements ->> '$.shape.reason' IS NULL AS hasShape,
       measurements ->> '$.scaleAlarm' IS NOT NULL OR measurements ->> '$.colour.reason' IS 'light-changed' AS hadAlarm
     FROM ${MEASURED} ORDER BY captures.sequence, position`,
  );
  return rows.all(lotId).map((row) => {
    const { id, captureId, presentation, conformity } = row;
    const traits: TraitValues = {};
    for (const trait of wanted) traits[trait] = row[trait] ?? undefined;
    return { id, captureId, presentation, conformity, traits, hasShape: !!row.hasShape, hadAlarm: !!row.hadAlarm };
  });
}

/** Every value of every trait. For so many, parsing each fruit once is quicker than asking SQLite for each. */
export function allTraitValues({ db }: Store, lotId: string, presentation: Presentation): Map<TraitId, number[]> {
  const rows = db.prepare<[string, string], { measurements: string; score: number | null }>(
    `SELECT measurements, blossom_score AS score FROM ${MEASURED} AND presentation = ?`,
  );
  const values = new Map<string, number[]>(TRAIT_IDS.map((trait) => [trait, []]));
  for (const { measurements, score } of rows.iterate(lotId, presentation)) {
    const { size, colour, shape, weighedG }: Observation & Geometry = JSON.parse(measurements);
    const parts: Record<string, number | null | undefined>[] = [
      { ...size.value },
      { ...colour.value },
      { ...shape.value },
      { weighedG, blossomScore: score },
    ];
    for (const part of parts)
      for (const trait in part) if (typeof part[trait] === 'number') values.get(trait)?.push(part[trait]);
  }
  return values as Map<TraitId, number[]>;
}

/** Captures after which a size check failed, with none passing in that place of the picture since. */
export function capturesBeforeFailedCheck({ db }: Store, lotId: string): Set<string> {
  const sql = `WITH latest AS (
      SELECT calibration_id, max(checked_at) FILTER (WHERE NOT passed) AS failed_at,
        coalesce(max(checked_at) FILTER (WHERE passed), '') AS passed_at
      FROM checks WHERE calibration_id IN (SELECT calibration_id FROM captures WHERE lot_id = @lotId)
      GROUP BY calibration_id, place)
    SELECT id FROM captures JOIN latest USING (calibration_id)
    WHERE lot_id = @lotId AND taken_at > passed_at AND taken_at <= failed_at`;
  return new Set(db.prepare<[object], string>(sql).pluck().all({ lotId }));
}

/** Gives "3.7" for the seventh fruit of the lot's third picture. Undone pictures keep their number. */
export function fruitLabels({ db }: Store, lotId: string): (fruit: { captureId: string; position: number }) => string {
  const ids = db.prepare<[string], string>('SELECT id FROM captures WHERE lot_id = ? ORDER BY sequence').pluck();
  const numbers = new Map(ids.all(lotId).map((id, index) => [id, index + 1]));
  return ({ captureId, position }) => `${numbers.get(captureId)}.${position}`;
}

export function fruitWithLabel({ db }: Store, lotId: string, label: string): string {
  const [, picture = 0, position = 0] = /^(\d{1,9})\.(\d{1,9})$/.exec(label)?.map(Number) ?? [];
  const sql = `SELECT id FROM fruit WHERE position = ? AND capture_id = (
    SELECT id FROM captures WHERE lot_id = ? ORDER BY sequence LIMIT 1 OFFSET ?)`;
  const id =
    picture &&
    db
      .prepare<unknown[], string>(sql)
      .pluck()
      .get(position, lotId, picture - 1);
  if (id) return id;
  throw new LycoError(
    'not-found',
    `This lot has no fruit ${label}. A label is a picture and a fruit in it, such as 3.7.`,
  );
}

const FRUIT_OF_LOT = 'fruit JOIN captures ON captures.id = capture_id AND lot_id = @lotId';

export function leftOutOfLot({ db }: Store, lotId: string): LeftOut {
  const sql = `SELECT count(*) FILTER (WHERE undone_at IS NULL AND left_out = 'removed') AS removed,
      count(*) FILTER (WHERE undone_at IS NULL AND left_out = 'replaced') AS replaced,
      count(undone_at) AS undoneFruit, count(DISTINCT iif(undone_at IS NULL, NULL, capture_id)) AS undoneCaptures
    FROM ${FRUIT_OF_LOT}`;
  const groups = db.prepare<
    [string],
    Record<'size' | 'colour', Reason | null> & { presentation: Presentation; count: number }
  >(
    `SELECT presentation, measurements ->> '$.size.reason' AS size, measurements ->> '$.colour.reason' AS colour,
       count(*) AS count FROM ${MEASURED} AND coalesce(size, colour) IS NOT NULL GROUP BY 1, 2, 3`,
  );
  const unmeasured = groups.all(lotId).flatMap(({ presentation, count, ...reasons }) =>
    (['size', 'colour'] as const).flatMap((aspect) => {
      const reason = reasons[aspect];
      return reason ? [{ presentation, aspect, reason, count }] : [];
    }),
  );
  return { ...found(db.prepare<[object], LeftOut>(sql).get({ lotId }), 'lot'), unmeasured };
}

export interface Instruments {
  modelSha256: string;
  forestSha256: string;
  calibrationId: string | null;
  mmPerPx: number | null;
  fruit: number;
}

export function instrumentsOfLot({ db }: Store, lotId: string): Instruments[] {
  const sql = `SELECT model_sha256 AS modelSha256, forest_sha256 AS forestSha256, calibration_id AS calibrationId,
      mm_per_px AS mmPerPx, count(*) AS fruit
    FROM ${COUNTED_FRUIT} WHERE lot_id = ? GROUP BY 1, 2, 3, 4 ORDER BY min(captures.sequence)`;
  return db.prepare<[string], Instruments>(sql).all(lotId);
}

/** Fruit are only ever added, and each change to one adds a correction, so their counts stand for their content. */
export function stateOfLot({ db }: Store, lotId: string): string {
  const sql = `SELECT json_array(
    (SELECT json_group_array(json_array(id, undone_at, specification_id, weighed_g)) FROM captures WHERE lot_id = @lotId),
    (SELECT count(*) FROM ${FRUIT_OF_LOT}),
    (SELECT count(*) FROM ${FRUIT_OF_LOT} JOIN corrections ON fruit_id = fruit.id),
    (SELECT count(*) FROM lot_events WHERE lot_id = @lotId),
    (SELECT count(*) FROM repeats WHERE lot_id = @lotId),
    (SELECT count(*) FROM revisions WHERE lot_id = @lotId),
    (SELECT json_array(count(DISTINCT rescorings.id), count(rescores.id), max(rescores.made_at))
      FROM rescorings LEFT JOIN rescores ON rescoring_id = rescorings.id WHERE lot_id = @lotId))`;
  return sha256Of(String(db.prepare(sql).pluck().get({ lotId })));
}

export function refuseChangedLot(store: Store, lotId: string, state: string): void {
  if (stateOfLot(store, lotId) === state) return;
  throw new LycoError('lot-changed', 'The lot has just changed, so nothing was done. Look at it again first.');
}
