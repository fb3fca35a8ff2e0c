import { randomUUID } from 'node:crypto';
import { LycoError } from '@/contract/errors';
import type { StoredSpecification } from '@/contract/specifications';
import type { Specification } from '@/core/grading/specification';
import { found } from './database';
import type { Store } from './store';
import { OF_VARIETY, presentVariety } from './varieties';

type Row = Omit<StoredSpecification, 'specification'> & { body: string };

const ROWS = 'SELECT id, variety, version, created_at AS createdAt, body FROM specifications';
/** One that came with a lot from another station judges that lot alone, and one under a former name only its old lots. */
const IN_FORCE = `NOT imported AND variety NOT IN (SELECT name FROM former_varieties) AND version = (
  SELECT max(version) FROM specifications AS other WHERE other.variety = specifications.variety AND NOT other.imported)`;

function ofRow({ body, ...row }: Row): StoredSpecification {
  return { ...row, specification: JSON.parse(body) };
}

export function getSpecification({ db }: Store, id: string): StoredSpecification {
  return ofRow(found(db.prepare<[string], Row>(`${ROWS} WHERE id = ?`).get(id), 'specification'));
}

export function saveSpecification(store: Store, variety: string, specification: Specification): StoredSpecification {
  const present = presentVariety(store, variety);
  if (present.toLowerCase() !== variety.toLowerCase()) {
    throw new LycoError('bad-input', `Variety ${variety} has been renamed to ${present}. Use that name.`);
  }
  const row = { id: randomUUID(), variety, now: store.now(), body: JSON.stringify(specification) };
  store.db
    .prepare(
      `INSERT INTO specifications (id, variety, version, created_at, body)
     SELECT @id, @variety, coalesce(max(version), 0) + 1, @now, @body
     FROM specifications WHERE variety = @variety AND NOT imported`,
    )
    .run(row);
  return getSpecification(store, row.id);
}

export function currentSpecifications({ db }: Store): StoredSpecification[] {
  return db.prepare<[], Row>(`${ROWS} WHERE ${IN_FORCE} ORDER BY variety`).all().map(ofRow);
}

/** This station's versions for a variety, under its present name and its former ones, newest first. */
export function versionsOfVariety(store: Store, variety: string): StoredSpecification[] {
  const sql = `${ROWS} WHERE NOT imported AND ${OF_VARIETY} ORDER BY rowid DESC`;
  return store.db
    .prepare<[object], Row>(sql)
    .all({ variety: presentVariety(store, variety) })
    .map(ofRow);
}

export function specificationOfVariety(store: Store, variety: string): StoredSpecification | null {
  const row = store.db
    .prepare<[string], Row>(`${ROWS} WHERE variety = ? AND ${IN_FORCE}`)
    .get(presentVariety(store, variety));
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
