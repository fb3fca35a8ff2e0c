import { randomUUID } from 'node:crypto';
import type { FruitQuery, Page, StoredFruit } from '@/contract/lots';
import type { Grade, GradedFruit } from '@/core/grading/fruit';
import type { Conformity } from '@/core/grading/specification';
import type { TraitId } from '@/core/grading/traits';
import type { Presentation } from '@/core/pose/pose';

import { found } from './database';
import { FRUIT_COLUMNS, type FruitRow, fruitOfRow, packMeasurements, packOutline } from './fruit-rows';
import { refuseSignedLot } from './signed-lots';
import type { Store } from './store';

const GRADED_FRUIT = 'fruit JOIN grades ON grades.fruit_id = fruit.id';
export const COUNTED_FRUIT = `${GRADED_FRUIT} JOIN captures ON captures.id = capture_id AND undone_at IS NULL AND left_out IS NULL`;

/** A trait's value, whichever part of the measurements holds it. Ids are the registry's, never a user's text. */
export function traitSql(trait: TraitId): string {
  if (trait === 'blossomScore') return 'blossom_score';
  return `coalesce(${['shape.value.', 'size.value.', 'colour.value.', ''].map((part) => `measurements ->> '$.${part}${trait}'`)})`;
}

const SORT_KEYS = {
  time: 'fruit.sequence',
  certainty: 'confidence',
  rejected: `CASE WHEN instr(conformity -> 'findings', '"off"') THEN 0
    WHEN instr(conformity -> 'findings', '"unmeasured"') THEN 1 ELSE 2 END`,
};

/** Without a forest's hash, the one on record stays. */
export function saveGrade(
  { db }: Store,
  id: string,
  grade: Grade & Partial<Pick<StoredFruit, 'givenNote' | 'givenRipeness'>>,
  forestSha256?: string,
): void {
  const { ripeness, usdaClass, conformity, blossomEnd: end, givenNote, givenRipeness } = grade;
  db.prepare(
    `INSERT OR REPLACE INTO grades
       (fruit_id, ripeness, usda_class, conformity, note, blossom_score, confidence, given_note, given_ripeness, forest_sha256)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, coalesce(?, (SELECT forest_sha256 FROM grades WHERE fruit_id = ?)))`,
  ).run(
    id,
    ripeness,
    usdaClass,
    conformity && JSON.stringify(conformity),
    end?.note,
    end?.score,
    end?.confidence,
    givenNote,
    givenRipeness === ripeness ? ripeness : null,
    forestSha256,
    id,
  );
}

export interface NewFruit {
  fruit: GradedFruit;
  thumbnail: Uint8Array;
}

/** Adds fruit after those that the capture has, and gives their ids. */
export function insertFruit(store: Store, captureId: string, all: readonly NewFruit[], forestSha256: string): string[] {
  const held = Number(store.db.prepare('SELECT count(*) FROM fruit WHERE capture_id = ?').pluck().get(captureId));
  const addFruit = store.db.prepare(
    'INSERT INTO fruit (id, capture_id, position, presentation, score, measurements) VALUES (?, ?, ?, ?, ?, ?)',
  );
  const addPictures = store.db.prepare('INSERT INTO fruit_pictures (fruit_id, outline, thumbnail) VALUES (?, ?, ?)');
  return all.map(({ fruit, thumbnail }, index) => {
    const id = randomUUID();
    addFruit.run(id, captureId, held + index + 1, fruit.presentation, fruit.score, packMeasurements(fruit));
    addPictures.run(id, packOutline(fruit.outline), thumbnail);
    saveGrade(store, id, fruit, forestSha256);
    return id;
  });
}

export function getFruits({ db }: Store, ids: readonly string[]): StoredFruit[] {
  const byId = db.prepare<[string], FruitRow>(`SELECT ${FRUIT_COLUMNS} FROM ${GRADED_FRUIT} WHERE fruit.id = ?`);
  return ids.map((id) => fruitOfRow(found(byId.get(id), 'fruit')));
}

export function getFruit(store: Store, id: string): StoredFruit {
  return getFruits(store, [id])[0];
}

export function hasFruit({ db }: Store, id: string): boolean {
  return !!db.prepare('SELECT 1 FROM fruit WHERE id = ?').get(id);
}

export function lotOfFruit({ db }: Store, id: string): string {
  const sql = 'SELECT lot_id FROM fruit JOIN captures ON captures.id = capture_id WHERE fruit.id = ?';
  return found(db.prepare<[string], string>(sql).pluck().get(id), 'fruit');
}

export function fruitOfCapture({ db }: Store, captureId: string): StoredFruit[] {
  const sql = `SELECT ${FRUIT_COLUMNS} FROM ${GRADED_FRUIT} WHERE capture_id = ? ORDER BY position`;
  return db.prepare<[string], FruitRow>(sql).all(captureId).map(fruitOfRow);
}

export function getThumbnail({ db }: Store, fruitId: string): Buffer {
  const query = db.prepare<[string], Buffer>('SELECT thumbnail FROM fruit_pictures WHERE fruit_id = ?');
  return found(query.pluck().get(fruitId), 'fruit');
}

export function listFruit(store: Store, query: FruitQuery): Page<StoredFruit> {
  const { lotId, orderBy, presentation = null, offset, limit } = query;
  const key =
    orderBy === 'time' || orderBy === 'certainty' || orderBy === 'rejected' ? SORT_KEYS[orderBy] : traitSql(orderBy);
  // Ids alone are sorted, so that only the page's own fruit are read whole.
  const sql = `SELECT fruit.id FROM ${COUNTED_FRUIT}
    WHERE lot_id = @lotId AND presentation = coalesce(@presentation, presentation)
    ${query.withNoteOnly ? 'AND note IS NOT NULL' : ''}
    ORDER BY ${key} ${query.descending ? 'DESC' : 'ASC'} NULLS LAST, fruit.sequence`;
  const ids = store.db.prepare<[object], string>(sql).pluck().all({ lotId, presentation });
  return { items: getFruits(store, ids.slice(offset, offset + limit)), total: ids.length };
}

export function traitValuesOfLot(
  { db }: Store,
  of: { lotId: string; trait: TraitId; presentation: Presentation },
): number[] {
  const sql = `SELECT ${traitSql(of.trait)} AS value FROM ${COUNTED_FRUIT}
    WHERE lot_id = @lotId AND presentation = @presentation AND NOT measurements ->> '$.cutOff' AND value IS NOT NULL`;
  return db.prepare<[object], number>(sql).pluck().all(of);
}

/** Fruit of real lots that a person has given a note. */
export function labelledFruit({ db }: Store): (StoredFruit & { lotId: string })[] {
  const sql = `SELECT ${FRUIT_COLUMNS}, lot_id AS lotId FROM ${COUNTED_FRUIT} JOIN lots ON lots.id = lot_id
    WHERE given_note IS NOT NULL AND NOT simulated ORDER BY fruit.sequence`;
  return db
    .prepare<[], FruitRow & { lotId: string }>(sql)
    .all()
    .map((row) => ({ ...fruitOfRow(row), lotId: row.lotId }));
}

export function conformityGroups(
  { db }: Store,
  of: { lotId: string; presentation: Presentation },
): (Conformity & { count: number })[] {
  const sql = `SELECT conformity, count(*) AS count FROM ${COUNTED_FRUIT}
    WHERE lot_id = @lotId AND presentation = @presentation AND NOT measurements ->> '$.cutOff' AND conformity IS NOT NULL
    GROUP BY conformity`;
  const rows = db.prepare<[object], { conformity: string; count: number }>(sql).all(of);
  return rows.map(({ conformity, count }) => ({ ...JSON.parse(conformity), count }));
}

export interface Change {
  kind:
    | 'note'
    | 'ripeness'
    | 'regrade'
    | 'flip'
    | 'second-view'
    | 'defect'
    | 'remove'
    | 'restore'
    | 'add'
    | 'move'
    | 'weigh';
  by: string | null;
  reason?: string;
}

/** Stores a changed fruit, and records what it replaced. */
export function saveCorrected(
  store: Store,
  { kind, by, reason }: Change,
  fruit: StoredFruit,
  forestSha256?: string,
): StoredFruit {
  const { db } = store;
  db.transaction(() => {
    refuseSignedLot(store, lotOfFruit(store, fruit.id));
    db.prepare(
      `INSERT INTO corrections (id, fruit_id, kind, made_at, made_by, reason, before)
       SELECT ?, id, ?, ?, ?, ?, json_object('measurements', json(measurements), 'ripeness', ripeness, 'note', note,
         'score', blossom_score, 'confidence', confidence, 'forestSha256', forest_sha256, 'givenNote', given_note,
         'defect', defect, 'leftOut', left_out, 'usdaClass', usda_class, 'conformity', json(conformity))
       FROM ${GRADED_FRUIT} WHERE id = ?`,
    ).run(randomUUID(), kind, store.now(), by, reason, fruit.id);
    db.prepare('UPDATE fruit SET measurements = ?, defect = ?, left_out = ? WHERE id = ?').run(
      packMeasurements(fruit),
      fruit.defect,
      fruit.leftOut,
      fruit.id,
    );
    saveGrade(store, fruit.id, fruit, forestSha256);
  })();
  return getFruit(store, fruit.id);
}
