import type { VarietyReference } from '@/contract/lot-findings';
import type { Presentation } from '@/core/pose/pose';
import type { Store } from './store';

/** The name that a variety has now, whichever of its names is given. */
export function presentVariety({ db }: Store, name: string): string {
  return db.prepare<[string], string>('SELECT present FROM former_varieties WHERE name = ?').pluck().get(name) ?? name;
}

/** True of a row of the variety whose present name is `@variety`. */
export const OF_VARIETY = `variety COLLATE NOCASE IN (
  SELECT @variety UNION SELECT name FROM former_varieties WHERE present = @variety)`;

export function referenceOf(store: Store, variety: string, presentation: Presentation): VarietyReference | null {
  const sql = `SELECT body FROM variety_references WHERE ${OF_VARIETY} AND presentation = @presentation
    ORDER BY variety = @variety DESC, sequence DESC`;
  const query = store.db.prepare<[object], string>(sql).pluck();
  return JSON.parse(query.get({ variety: presentVariety(store, variety), presentation }) ?? 'null');
}

export function saveReference(store: Store, variety: string, presentation: Presentation, body: VarietyReference): void {
  store.db
    .prepare('INSERT INTO variety_references (variety, presentation, body) VALUES (?, ?, ?)')
    .run(presentVariety(store, variety), presentation, JSON.stringify(body));
}
