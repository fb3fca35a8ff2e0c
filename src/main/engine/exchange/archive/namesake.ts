/** A different lot here that has the code of one which arrives. */
import { findLot, getLotHead, type LotHead, setLotDetails } from '../../store/lots';
import { changeSettings, readSettings } from '../../store/settings';
import type { Store } from '../../store/store';
import { differencesOf } from './compare';
import { Clash } from './merge';
import { type Row, readLotRows } from './tables';

const DETAILS = ['variety', 'grower', 'plot'] as const;

/**
 * The same lot list is imported at every station, so the namesake is often an empty lot that waits for this very one.
 * That is removed and given back. One with fruit, or with other details, is a conflict.
 */
export function removeEmptyNamesake(store: Store, arriving: Row): LotHead | null {
  const { db } = store;
  const namesake = findLot(store, String(arriving.code), arriving.simulated === 1);
  if (!namesake || namesake.id === arriving.id) return null;
  const rows = readLotRows(db, namesake.id);
  const stated = DETAILS.filter((name) => namesake[name] && arriving[name]).map((name) => [name, namesake[name]]);
  const differences = differencesOf(Object.fromEntries(stated), arriving);
  const disagrees = stated.some(([name, value]) => arriving[name] !== value);
  if (disagrees || [rows.captures, rows.revisions, rows.rescorings, rows.repeats].some(({ length }) => length)) {
    throw new Clash([{ kind: 'same-code', about: { code: namesake.code }, differences }]);
  }
  for (const table of ['bench_actions', 'lot_events'])
    db.prepare(`DELETE FROM ${table} WHERE lot_id = ?`).run(namesake.id);
  db.prepare('DELETE FROM lots WHERE id = ?').run(namesake.id);
  return namesake;
}

/** Keeps what only the empty lot knew. A signed lot's details cannot change, so there they go beside its imported ids. */
export function inheritFrom(store: Store, namesake: LotHead, lotId: string): void {
  const lot = getLotHead(store, lotId);
  const details = Object.fromEntries(
    DETAILS.filter((name) => namesake[name] && !lot[name]).map((name) => [name, namesake[name]]),
  );
  const isSigned = lot.signedRevision !== null;
  const externalIds = { ...(isSigned && details), ...namesake.externalIds, ...lot.externalIds };
  setLotDetails(store, lotId, { ...(!isSigned && details), externalIds }, { by: null });
  const setting = lot.simulated ? 'simulatedLotId' : 'lotId';
  if (readSettings(store)[setting] === namesake.id) changeSettings(store, { [setting]: lotId });
}
