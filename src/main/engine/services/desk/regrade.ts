import { setImmediate } from 'node:timers/promises';
import { rollups } from 'd3-array';
import { LycoError } from '@/contract/errors';
import type { RegradePreview, RegradeQuery } from '@/contract/lot-findings';
import type { Author, LoggedChange } from '@/contract/lot-history';
import type { StoredFruit } from '@/contract/lots';
import type { StoredSpecification } from '@/contract/specifications';
import { judgedAgain } from '@/core/grading/given-stage';
import { type Specification, verdictOf } from '@/core/grading/specification';
import { blossomEndFeatures } from '@/core/shape/features';
import { readBlossomEnd } from '@/core/shape/note-forest';
import { lotConformity } from '@/core/statistics/lot-conformity';
import { verdictOfPresentations } from '@/core/statistics/main-presentation';
import { loadForest } from '../../store/forests';
import { fruitOfCapture, saveCorrected, saveGrade } from '../../store/fruit';
import { recordLotEvent } from '../../store/lot-events';
import { fruitLabels, refuseChangedLot, stateOfLot } from '../../store/lot-facts';
import { getLot } from '../../store/lots';
import { refuseSignedLot } from '../../store/signed-lots';
import { getSpecification, specificationOfLot } from '../../store/specifications';
import type { Store } from '../../store/store';
import { uprightOutlines } from './shapes';

const MOST_EXAMPLES = 24;

interface Regraded {
  before: StoredFruit;
  after: StoredFruit;
  isCounted: boolean;
  changes: LoggedChange[];
}

function callsOf({ blossomEnd, ripeness, conformity }: StoredFruit) {
  const verdict = conformity && verdictOf(conformity);
  return { verdict, note: blossomEnd?.note ?? null, ripeness, sizeClass: conformity?.sizeClass ?? null };
}

function changesBetween(before: StoredFruit, after: StoredFruit): LoggedChange[] {
  const [from, to] = [callsOf(before), callsOf(after)];
  return (['verdict', 'note', 'ripeness', 'sizeClass'] as const)
    .filter((field) => from[field] !== to[field])
    .map((field) => ({ field, from: from[field], to: to[field] }));
}

/** Undone and removed fruit are graded too, since they can be put back. Measurements and people's calls stay. */
async function planRegrade(store: Store, { lotId, specificationId, forest: chosen }: RegradeQuery) {
  const forest = chosen ? await loadForest(store, chosen === 'default' ? null : chosen) : null;
  const [state, { tallies }, was] = [stateOfLot(store, lotId), getLot(store, lotId), specificationOfLot(store, lotId)];
  const under = specificationId ? getSpecification(store, specificationId) : was;
  const captures = store.db.prepare<[string], { id: string; undoneAt: string | null }>(
    'SELECT id, undone_at AS undoneAt FROM captures WHERE lot_id = ? ORDER BY sequence',
  );
  const [uprightOf, all] = [uprightOutlines(store), [] as Regraded[]];
  for (const { id, undoneAt } of captures.all(lotId)) {
    for (const before of fruitOfCapture(store, id)) {
      const blossomEnd =
        forest && before.blossomEnd ? readBlossomEnd(forest, blossomEndFeatures(uprightOf(before))) : before.blossomEnd;
      const after = judgedAgain({ ...before, blossomEnd }, under?.specification);
      const isCounted = !undoneAt && !before.leftOut && !before.cutOff;
      all.push({ before, after, isCounted, changes: changesBetween(before, after) });
    }
    // The bench shares this thread.
    await setImmediate();
  }
  if (!all.length) throw new LycoError('no-fruit', 'This lot has no fruit yet.');

  const counted = all.filter(({ isCounted }) => isCounted);
  const verdictUnder = (side: 'before' | 'after', spec?: Specification) =>
    verdictOfPresentations(tallies, (presentation) => {
      const groups = counted.flatMap(({ [side]: { conformity, presentation: own } }) =>
        conformity && own === presentation ? [{ ...conformity, count: 1 }] : [],
      );
      return spec && lotConformity(groups, spec).verdict;
    });
  const changed = counted.filter(({ changes }) => changes.length);
  const kinds = rollups(
    changed.flatMap(({ changes }) => changes),
    (alike) => ({ ...alike[0], count: alike.length }),
    (change) => JSON.stringify(change),
  );
  const labelOf = fruitLabels(store, lotId);
  const preview: RegradePreview = {
    state,
    verdict: [verdictUnder('before', was?.specification), verdictUnder('after', under?.specification)],
    fruit: counted.length,
    changed: changed.length,
    changes: kinds.map(([, kind]) => kind).sort((a, b) => b.count - a.count),
    examples: changed
      .slice(0, MOST_EXAMPLES)
      .map(({ before, changes }) => ({ id: before.id, label: labelOf(before), changes })),
  };
  return { preview, all, was, under, forestSha256: forest?.sha256 };
}

export async function previewRegrade(store: Store, query: RegradeQuery): Promise<RegradePreview> {
  return (await planRegrade(store, query)).preview;
}

const nameOf = (stored: StoredSpecification | null) =>
  stored && `${stored.specification.name} (${stored.variety}, v${stored.version})`;

/** `state` is that of the preview which QA saw, if there was one. */
export async function regrade(
  store: Store,
  query: RegradeQuery,
  author: Author,
  state?: string,
): Promise<RegradePreview> {
  const { lotId } = query;
  refuseSignedLot(store, lotId);
  const { preview, all, was, under, forestSha256 } = await planRegrade(store, query);
  const apply = store.db.transaction(() => {
    refuseChangedLot(store, lotId, state ?? preview.state);
    store.db.prepare('UPDATE captures SET specification_id = ? WHERE lot_id = ?').run(under?.id, lotId);
    for (const { before, after } of all) {
      // A finding follows from the specification, which the event names. The machine's own calls would be lost.
      if (JSON.stringify([before.blossomEnd, before.ripeness]) === JSON.stringify([after.blossomEnd, after.ripeness])) {
        saveGrade(store, after.id, after, forestSha256);
      } else saveCorrected(store, { kind: 'regrade', ...author }, after, forestSha256);
    }
    recordLotEvent(store, lotId, author, {
      kind: 'regrade',
      changed: preview.changed,
      specification: under?.id === was?.id ? null : { from: nameOf(was), to: nameOf(under), fromId: was?.id ?? null },
      forest: forestSha256 ?? null,
    });
  });
  apply.immediate();
  return preview;
}
