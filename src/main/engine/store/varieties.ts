import type { Store } from './store';

/** The name that a variety has now, whichever of its names is given. */
export function presentVariety({ db }: Store, name: string): string {
  return db.prepare<[string], string>('SELECT present FROM former_varieties WHERE name = ?').pluck().get(name) ?? name;
}

/** True of a row of the variety whose present name is `@variety`. */
export const OF_VARIETY = `variety COLLATE NOCASE IN (
  SELECT @variety UNION SELECT name FROM former_varieties WHERE present = @variety)`;
