import { LycoError } from '@/contract/errors';
import { recordLotEvent } from '../../store/lot-events';
import { signedRevisionOf } from '../../store/signed-lots';
import { saveSpecification, specificationOfVariety } from '../../store/specifications';
import type { Store } from '../../store/store';
import { OF_VARIETY, presentVariety } from '../../store/varieties';

/**
 * Open lots take the new name. Signed lots and old specifications keep theirs, and are found under the new one.
 * Given the name of another variety, the two become one, and the other's specification stays in force.
 */
export function renameVariety(store: Store, from: string, to: string, by: string | null) {
  const { db } = store;
  const rename = db.transaction(() => {
    const variety = presentVariety(store, from);
    const owner = presentVariety(store, to);
    if (owner !== to && owner.toLowerCase() !== variety.toLowerCase()) {
      throw new LycoError('bad-input', `Variety ${to} has been renamed to ${owner}. Use that name.`);
    }
    const lots = db
      .prepare<[object], { id: string; variety: string }>(`SELECT id, variety FROM lots WHERE ${OF_VARIETY}`)
      .all({ variety });
    const own = specificationOfVariety(store, variety);
    if (!lots.length && !own) throw new LycoError('not-found', `No lot or specification has the variety ${from}.`);
    const isMerged = owner === to && specificationOfVariety(store, to)?.id !== own?.id;
    const kept = (isMerged && specificationOfVariety(store, to)) || own;

    db.prepare('UPDATE former_varieties SET present = ? WHERE present = ?').run(to, variety);
    db.prepare('INSERT OR REPLACE INTO former_varieties (name, present) VALUES (?, ?)').run(variety, to);
    db.prepare('DELETE FROM former_varieties WHERE name = ?').run(to);
    if (own && kept === own && own.variety !== to) saveSpecification(store, to, own.specification);

    const open = lots.filter(({ id }) => signedRevisionOf(store, id) === null);
    for (const lot of open.filter((each) => each.variety !== to)) {
      db.prepare('UPDATE lots SET variety = ? WHERE id = ?').run(to, lot.id);
      recordLotEvent(store, lot.id, { by }, { kind: 'details', field: 'variety', from: lot.variety, to });
    }
    // A signed lot's row does not change, so no trigger drops the summary that it is searched by.
    for (const { id } of lots) db.prepare('DELETE FROM lot_summaries WHERE lot_id = ?').run(id);
    return { renamed: open.length, signed: lots.length - open.length };
  });
  return rename.immediate();
}
