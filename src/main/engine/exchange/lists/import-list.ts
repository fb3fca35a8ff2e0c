/** A list makes the lots that the station lacks and fills in blanks. It never changes what a lot already says. */
import { randomUUID } from 'node:crypto';
import { failureOf, LycoError } from '@/contract/errors';
import { LIST_OUTCOMES, type ListedLot, type ListOptions, type ListPreview } from '@/contract/lot-lists';
import { storageFailure } from '../../store/database';
import { findLot, setLotDetails } from '../../store/lots';
import { readSettings } from '../../store/settings';
import type { Store } from '../../store/store';
import { presentVariety } from '../../store/varieties';
import { sharingTheLock } from '../share-lock';
import { type ListLayout, type ListRow, readList } from './read-list';

const DETAILS = ['variety', 'grower', 'plot'] as const;
const LOTS_A_TRANSACTION = 100;

/** Compares listed lots with the station's, and with `write` stores what they add. */
function receiver(store: Store, write: boolean): (listed: ListRow) => ListedLot {
  const exists = store.db.prepare('SELECT 1 FROM lots WHERE code = ? AND NOT simulated');
  const insert =
    store.db.prepare(`INSERT INTO lots (id, code, variety, grower, plot, external_ids, simulated, created_at)
    VALUES (@id, @code, @variety, @grower, @plot, @externalIds, 0, @now)`);
  const [author, varieties] = [{ by: readSettings(store).operator, reason: 'Lot list' }, new Map<string, string>()];
  const present = (name: string) =>
    varieties.get(name) ?? varieties.set(name, presentVariety(store, name)).get(name) ?? name;

  return (listed) => {
    const row = { ...listed, variety: present(listed.variety) };
    const lot = exists.get(row.code) ? findLot(store, row.code, false) : null;
    if (!lot) {
      if (write)
        insert.run({ ...row, id: randomUUID(), externalIds: JSON.stringify(row.externalIds), now: store.now() });
      return { ...row, outcome: 'new', differences: [] };
    }
    const held = { ...lot, variety: present(lot.variety) };
    const details = DETAILS.map((field) => ({ field, here: held[field], there: row[field] })).filter(
      ({ there }) => there,
    );
    const heldIds = new Map(Object.entries(lot.externalIds));
    const ids = Object.entries(row.externalIds).map(([field, there]) => ({
      field,
      here: heldIds.get(field) ?? '',
      there,
    }));
    // A signed lot cannot gain a detail either.
    const differences = [...details.filter(({ here }) => here || lot.signedRevision), ...ids.filter(({ here }) => here)]
      .filter(({ here, there }) => here !== there)
      .map((difference) => ({ ...difference, here: difference.here || '–' }));
    if (differences.length) return { ...row, outcome: 'conflict', differences };
    if ([...details, ...ids].every(({ here }) => here)) return { ...row, outcome: 'unchanged', differences };
    const blanks = Object.fromEntries(details.filter(({ here }) => !here).map(({ field, there }) => [field, there]));
    if (write) setLotDetails(store, lot.id, { ...blanks, externalIds: row.externalIds }, author);
    return { ...row, outcome: 'completed', differences };
  };
}

function previewOf(layout: ListLayout, lots: ListedLot[], problem: ListPreview['problem'] = null): ListPreview {
  const counts = LIST_OUTCOMES.map((outcome) => [outcome, lots.filter((lot) => lot.outcome === outcome).length]);
  return { ...layout, problem, counts: Object.fromEntries(counts), lots };
}

/** Conflicts first, so that a long list cannot hide them. */
export function abridged(preview: ListPreview, most: number): ListPreview {
  const rank = ({ outcome }: ListedLot) => Number(outcome !== 'conflict');
  return { ...preview, lots: preview.lots.toSorted((a, b) => rank(a) - rank(b)).slice(0, most) };
}

const unread = (): ListLayout => ({ sheets: [], headings: [], columns: {} });

export async function previewList(store: Store, bytes: Buffer, options: ListOptions): Promise<ListPreview> {
  const layout = unread();
  try {
    return previewOf(layout, (await readList(bytes, options, layout)).map(receiver(store, false)));
  } catch (error) {
    if (error instanceof LycoError) return previewOf(layout, [], failureOf(error));
    throw error;
  }
}

/** The whole file is checked before the first lot is stored. */
export async function importList(store: Store, bytes: Buffer, options: ListOptions): Promise<ListPreview> {
  const layout = unread();
  const rows = await readList(bytes, options, layout);
  const [receive, letOthersWrite, lots] = [receiver(store, true), sharingTheLock(), [] as ListedLot[]];
  const storeAll = store.db.transaction((batch: ListRow[]) => batch.map(receive));
  try {
    while (lots.length < rows.length) {
      lots.push(...storeAll.immediate(rows.slice(lots.length, lots.length + LOTS_A_TRANSACTION)));
      await letOthersWrite();
    }
  } catch (error) {
    throw storageFailure(`The import stopped after ${lots.length} of ${rows.length} lots`, error);
  }
  return previewOf(layout, lots);
}
