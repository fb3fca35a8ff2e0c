import { randomUUID } from 'node:crypto';
import type { StoredSpecification } from '@/contract/specifications';
import type { Specification } from '@/core/grading/specification';
import { found } from './database';
import type { Store } from './store';

type Row = Omit<StoredSpecification, 'specification'> & { body: string };

const ROWS = 'SELECT id, variety, version, created_at AS createdAt, body FROM specifications';
const NEWEST =
  'version = (SELECT max(version) FROM specifications AS other WHERE other.variety = specifications.variety)';

function ofRow({ body, ...row }: Row): StoredSpecification {
  return { ...row, specification: JSON.parse(body) };
}

export function getSpecification({ db }: Store, id: string): StoredSpecification {
  return ofRow(found(db.prepare<[string], Row>(`${ROWS} WHERE id = ?`).get(id), 'specification'));
}

export function saveSpecification(store: Store, variety: string, specification: Specification): StoredSpecification {
  const row = { id: randomUUID(), variety, now: store.now(), body: JSON.stringify(specification) };
  store.db
    .prepare(
      `INSERT INTO specifications (id, variety, version, created_at, body)
     SELECT @id, @variety, coalesce(max(version), 0) + 1, @now, @body FROM specifications WHERE variety = @variety`,
    )
    .run(row);
  return getSpecification(store, row.id);
}

export function currentSpecifications({ db }: Store): StoredSpecification[] {
  return db.prepare<[], Row>(`${ROWS} WHERE ${NEWEST} ORDER BY variety`).all().map(ofRow);
}

export function specificationOfVariety({ db }: Store, variety: string): StoredSpecification | null {
  const row = db.prepare<[string], Row>(`${ROWS} WHERE variety = ? AND ${NEWEST}`).get(variety);
  return row ? ofRow(row) : null;
}

/** A lot keeps the version of its first capture, so that all its fruit are judged alike. */
export function specificationOfLot(store: Store, lotId: string): StoredSpecification | null {
  const first = store.db
    .prepare<[string], string | null>('SELECT specification_id FROM captures WHERE lot_id = ? AND undone_at IS NULL')
    .pluck()
    .get(lotId);
  if (first !== undefined) return first ? getSpecification(store, first) : null;
  return specificationOfVariety(
    store,
    found(store.db.prepare<[string], string>('SELECT variety FROM lots WHERE id = ?').pluck().get(lotId), 'lot'),
  );
}
