import { DEFAULT_SETTINGS, type Settings, settingsSchema } from '@/contract/station';
import type { Store } from './store';

export function readSettings({ db }: Store): Settings {
  const rows = db.prepare<[], { name: string; value: string }>('SELECT name, value FROM settings').all();
  const stored = Object.fromEntries(rows.map(({ name, value }) => [name, JSON.parse(value)]));
  return settingsSchema.parse({ ...DEFAULT_SETTINGS, ...stored });
}

export function changeSettings(store: Store, changes: Partial<Settings>): Settings {
  const write = store.db.prepare('INSERT OR REPLACE INTO settings (name, value) VALUES (?, ?)');
  store.db.transaction(() => {
    for (const [name, value] of Object.entries(changes)) write.run(name, JSON.stringify(value));
  })();
  return readSettings(store);
}
