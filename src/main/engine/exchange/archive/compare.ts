/** Decides, part by part, what an archived lot brings to the one that is here. It writes nothing. */
import type { Conflict, Difference } from '@/contract/archives';
import { beginsWith, GONE, kindOf, type Lineages, partOf } from './lineage';
import type { ArchivedLot } from './open-lot';
import { FIXED_PARTS, LOT_TABLE_NAMES, type LotRows, type Row } from './tables';

export interface Comparison {
  /** The parts in which the archive is ahead. */
  taken: Set<string>;
  /** Whether this station is ahead in any. */
  isAhead: boolean;
  conflicts: Conflict[];
  lineages: Lineages;
}

const MOST_CONFLICTS = 50;
const SHOWN_LENGTH = 60;

function fieldsOf(rows: LotRows, part: string): Row {
  const tables = LOT_TABLE_NAMES.filter((table) => table !== 'corrections' && table !== 'rescores');
  return Object.assign({}, ...tables.flatMap((table) => rows[table].filter((row) => partOf(table, row) === part)));
}

/** Long values, such as all of a fruit's measurements, would only hide the short ones that people set. */
export function differencesOf(here: Row, there: Row): Difference[] {
  const shown = (value: Row[string] | undefined) => String(value ?? '') || '–';
  return Object.keys(here)
    .filter((field) => field in there && field !== 'conformity')
    .map((field) => ({ field, here: shown(here[field]), there: shown(there[field]) }))
    .filter((each) => each.here !== each.there && Math.max(each.here.length, each.there.length) <= SHOWN_LENGTH);
}

function conflictOf(part: string, ours: LotRows, theirs: LotRows): Conflict {
  const kind = kindOf(part);
  if (kind !== 'lot' && kind !== 'tray' && kind !== 'fruit' && kind !== 'rescoring') return { kind: 'altered' };
  const [here, there] = [fieldsOf(ours, part), fieldsOf(theirs, part)];
  const either = { ...there, ...here };
  const tray = [...ours.captures, ...theirs.captures].find(({ id }) => id === (either.capture_id ?? either.id));
  const about = { time: String(tray?.taken_at ?? either.made_at ?? ''), position: Number(either.position ?? 0) };
  return { kind, about, differences: differencesOf(here, there) };
}

export function compareLots(ours: ArchivedLot, theirs: ArchivedLot, keepOurs: boolean): Comparison {
  const result: Comparison = { taken: new Set(), isAhead: false, conflicts: [], lineages: { ...ours.lineages } };
  for (const part of new Set([...Object.keys(ours.lineages), ...Object.keys(theirs.lineages)])) {
    const [here, there] = [ours.lineages[part] ?? [], theirs.lineages[part] ?? []];
    const [ourState, theirState] = [here.at(-1) ?? GONE, there.at(-1) ?? GONE];
    const isFixed = FIXED_PARTS.includes(kindOf(part));
    if (ourState === theirState) {
      if (!beginsWith(here, there)) result.lineages[part] = there;
    } else if (isFixed ? theirState === GONE : beginsWith(here, there)) {
      result.isAhead = true;
    } else if (isFixed ? ourState === GONE : beginsWith(there, here)) {
      result.taken.add(part);
      result.lineages[part] = there;
    } else if (keepOurs && !isFixed) {
      // Ours now follows theirs, so the same archive is no conflict next time.
      result.lineages[part] = [...there, ourState];
      result.isAhead = true;
    } else if (result.conflicts.length < MOST_CONFLICTS) {
      result.conflicts.push(conflictOf(part, ours.rows, theirs.rows));
    }
  }
  return result;
}
