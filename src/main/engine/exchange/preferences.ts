/** Kept in the settings table, under names that the page's `changeSettings` does not know and so cannot set. */
import type { ExpiryRule } from '@/contract/backups';
import type { Variables } from '@/contract/exports';
import type { Store } from '../store/store';

interface Preferences {
  variables: Partial<Variables>;
  expiry: ExpiryRule | null;
}

const DEFAULTS: Preferences = { variables: {}, expiry: null };

export function readPreference<Name extends keyof Preferences>({ db }: Store, name: Name): Preferences[Name] {
  const value = db.prepare<[string], string>('SELECT value FROM settings WHERE name = ?').pluck().get(name);
  return value === undefined ? DEFAULTS[name] : JSON.parse(value);
}

export function writePreference<Name extends keyof Preferences>(
  { db }: Store,
  name: Name,
  value: Preferences[Name],
): void {
  db.prepare('INSERT OR REPLACE INTO settings (name, value) VALUES (?, ?)').run(name, JSON.stringify(value));
}
