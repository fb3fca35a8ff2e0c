import { LOGGED_FIELDS, type LogEntry, type LoggedChange, type LotChange } from '@/contract/lot-history';
import { listRevisions } from '../../signing/revisions';
import { fruitLabels } from '../../store/lot-facts';
import type { Store } from '../../store/store';

type Stamp = Pick<LogEntry, 'id' | 'kind' | 'at' | 'by' | 'reason'>;
type Calls = Partial<Record<(typeof LOGGED_FIELDS)[number], string | number | null>>;

const STAMP = 'kind, made_at AS at, made_by AS by, reason';

/** A correction keeps what it replaced. What it put there is what the next one replaced, or what stands now. */
function correctionsOf(store: Store, lotId: string, fruitId: string | null): LogEntry[] {
  const rows = store.db.prepare<
    [object],
    Stamp & { fruitId: string; captureId: string; position: number; before: string; now: string }
  >(
    `SELECT corrections.id, ${STAMP}, fruit.id AS fruitId, capture_id AS captureId, position,
       json_set(json_remove(before, '$.measurements'), '$.weighedG', before ->> '$.measurements.weighedG') AS before,
       json_object('note', note, 'givenNote', given_note, 'ripeness', ripeness, 'defect', defect, 'leftOut', left_out,
         'weighedG', measurements ->> '$.weighedG') AS now
     FROM captures JOIN fruit ON capture_id = captures.id JOIN corrections ON corrections.fruit_id = fruit.id
       JOIN grades ON grades.fruit_id = fruit.id
     WHERE lot_id = @lotId AND fruit.id = coalesce(@fruitId, fruit.id) ORDER BY corrections.sequence DESC`,
  );
  const [labelOf, later] = [fruitLabels(store, lotId), new Map<string, Calls>()];
  return rows.all({ lotId, fruitId }).flatMap(({ fruitId: id, captureId, position, before, now, ...stamp }) => {
    const [from, to]: Calls[] = [JSON.parse(before), later.get(id) ?? JSON.parse(now)];
    later.set(id, from);
    const changes = LOGGED_FIELDS.map((field) => ({ field, from: from[field] ?? null, to: to[field] ?? null })).filter(
      (change) => change.from !== change.to,
    );
    // Another forest moves nearly every score a little. Those are on record, but only a changed call is listed.
    if (stamp.kind === 'regrade' && !changes.length) return [];
    return [{ ...stamp, fruit: { id, label: labelOf({ captureId, position }) }, changes }];
  });
}

function changesOfEvent(change: LotChange): LoggedChange[] {
  if (change.kind === 'details') return [{ field: change.field, from: change.from || null, to: change.to || null }];
  if (change.kind !== 'regrade') return [];
  const { specification, forest, changed } = change;
  return [
    ...(specification ? [{ field: 'specification', from: specification.from, to: specification.to } as const] : []),
    ...(forest ? [{ field: 'forest', from: null, to: forest.slice(0, 12) } as const] : []),
    { field: 'regraded', from: null, to: changed },
  ];
}

function eventsOf(store: Store, lotId: string): LogEntry[] {
  const rows = store.db.prepare<[object], Stamp & { body: string }>(
    `SELECT * FROM (SELECT id, ${STAMP}, body FROM lot_events WHERE lot_id = @lotId ORDER BY rowid DESC)
     UNION ALL SELECT id, 'rescoring', made_at, made_by, NULL, '{}' FROM rescorings WHERE lot_id = @lotId
     UNION ALL SELECT id, 'repeat', made_at, made_by, NULL, '{}' FROM repeats WHERE lot_id = @lotId
     UNION ALL SELECT id, 'undo', undone_at, NULL, NULL, json_object('captureId', id) FROM captures
       WHERE lot_id = @lotId AND undone_at IS NOT NULL AND 'undo' IS NOT (
         SELECT kind FROM lot_events WHERE lot_id = @lotId AND body ->> 'captureId' = captures.id ORDER BY rowid DESC)`,
  );
  const firstFruit = store.db.prepare<[string, string], string>(
    'SELECT fruit.id FROM fruit JOIN captures ON captures.id = capture_id WHERE capture_id = ? AND lot_id = ?',
  );
  const labelOf = fruitLabels(store, lotId);
  /** A picture is opened by its first fruit. */
  function pictureOf(captureId: string): LogEntry['fruit'] {
    const id = firstFruit.pluck().get(captureId, lotId);
    return id ? { id, label: labelOf({ captureId, position: 1 }).replace(/1$/, '*') } : null;
  }
  return rows.all({ lotId }).map(({ body, ...stamp }) => {
    const change: LotChange = { ...JSON.parse(body), kind: stamp.kind };
    return {
      ...stamp,
      fruit: 'captureId' in change ? pictureOf(change.captureId) : null,
      changes: changesOfEvent(change),
    };
  });
}

function signaturesOf(store: Store, lotId: string): LogEntry[] {
  const entries = listRevisions(store, lotId).flatMap(({ revisionId, number, at, by, remark, reopened }) => {
    const of = { fruit: null, changes: [{ field: 'revision', from: null, to: number } as const] };
    const signing = { ...of, id: revisionId, kind: 'sign', at, by, reason: remark || null };
    if (!reopened) return [signing];
    const { at: when, by: who, reason } = reopened;
    return [signing, { ...of, id: `${revisionId}-reopened`, kind: 'reopen', at: when, by: who, reason }];
  });
  return entries.reverse();
}

/** All that was done to a lot or to one of its fruit, newest first. */
export function lotLog(store: Store, lotId: string, fruitId?: string): LogEntry[] {
  if (fruitId) return correctionsOf(store, lotId, fruitId);
  const entries = [...signaturesOf(store, lotId), ...eventsOf(store, lotId), ...correctionsOf(store, lotId, null)];
  return entries.sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
}
