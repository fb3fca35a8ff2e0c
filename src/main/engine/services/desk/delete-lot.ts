import { LycoError } from '@/contract/errors';
import { getLotHead } from '../../store/lots';
import { changeSettings, readSettings } from '../../store/settings';
import type { Store } from '../../store/store';

const EVIDENCE = ['captures', 'revisions', 'rescorings', 'repeats'];

/** For a lot that was opened by mistake. One that holds any evidence, even an undone picture, is never deleted. */
export function deleteEmptyLot(store: Store, id: string): string {
  const { db } = store;
  const remove = db.transaction(() => {
    const { code } = getLotHead(store, id);
    if (EVIDENCE.some((table) => db.prepare(`SELECT 1 FROM ${table} WHERE lot_id = ?`).get(id))) {
      throw new LycoError('bad-input', `Lot ${code} holds pictures or records, so it cannot be deleted.`);
    }
    const settings = readSettings(store);
    for (const name of ['lotId', 'simulatedLotId'] as const)
      if (settings[name] === id) changeSettings(store, { [name]: null });
    // A move out of this lot is listed in the lot that the tray went to, and can no longer be undone.
    db.prepare('DELETE FROM bench_actions WHERE lot_id = @id OR instr(body, @id)').run({ id });
    db.prepare('DELETE FROM lot_events WHERE lot_id = ?').run(id);
    db.prepare('DELETE FROM lots WHERE id = ?').run(id);
    return code;
  });
  return remove.immediate();
}
