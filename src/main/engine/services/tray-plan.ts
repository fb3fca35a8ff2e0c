import { randomUUID } from 'node:crypto';
import { attentionOf, meritOf } from '@/core/counting/attention';
import { type Entry, recognise } from '@/core/counting/ledger';
import { binOf } from '@/core/grading/bin';
import type { FruitRecord, Scene } from '../live/still-scenes';
import type { Store } from '../store/store';
import { type BenchState, type RecordedFruit, recordOf } from '../store/trays';

export interface Intent {
  lotId: string | null;
  isBelt: boolean;
  /** By the pedal, by the bench itself, or not at all. */
  counts: 'asked' | 'auto' | 'no';
}

/** What to do about each fruit of a scene. */
export interface TrayPlan {
  /** For each fruit, its first record if it has one. */
  firstIds: (string | undefined)[];
  toAdd: number[];
  toImprove: number[];
  wasCutOff: number[];
  /** Of a lot, other than the open one, that holds some of them. */
  otherLotId?: string;
  trayId: string;
  absent: Entry[];
}

/** What a person has decided about a record stands, even against a better view. */
function isImprovedBy({ fruit: stored }: RecordedFruit, { fruit }: Scene['fruits'][number]): boolean {
  const isDecided = stored.leftOut || stored.defect || stored.givenNote || stored.givenRipeness;
  return !isDecided && stored.views === 1 && meritOf(fruit) > meritOf(stored);
}

export function planTray(store: Store, bench: BenchState, scene: Scene, { lotId, isBelt, counts }: Intent): TrayPlan {
  const { isSameTray, entries, absent } = recognise(
    bench.entries,
    scene.fruits.map(({ present }) => present),
    scene.interval,
    isBelt,
  );
  const records = entries.map((entry) => entry && recordOf(store, entry.fruitId));
  const indices = counts === 'no' ? [] : [...scene.fruits.keys()];
  // The bench would otherwise take back at once what the operator has just undone.
  const isNew = (record?: RecordedFruit) => !record || (record.isUndone && counts === 'asked');
  // On a belt a fruit at the edge will be seen whole, or has been.
  const toAdd = indices.filter((i) => isNew(records[i]) && !(isBelt && scene.fruits[i].fruit.cutOff));
  const toImprove = indices.filter((i) => {
    const record = records[i];
    return record && !record.isUndone && record.lotId === lotId && isImprovedBy(record, scene.fruits[i]);
  });
  const staysOnRecord = isSameTray || !(toAdd.length + toImprove.length);
  return {
    firstIds: entries.map((entry, i) => records[i] && entry?.fruitId),
    toAdd,
    toImprove,
    wasCutOff: toImprove.filter((i) => records[i]?.fruit.cutOff),
    otherLotId: records.find((record) => record && record.lotId !== lotId)?.lotId,
    trayId: (staysOnRecord && bench.trayId) || randomUUID(),
    absent: staysOnRecord ? absent : [],
  };
}

export function benchAfter(bench: BenchState, scene: Scene, { firstIds, trayId, absent }: TrayPlan): BenchState {
  const present = scene.fruits.flatMap(({ fruit, present: { trackedFrom: _, ...look } }, i): Entry[] => {
    const fruitId = firstIds[i];
    return fruitId ? [{ ...look, fruitId, needsAttention: !!attentionOf(fruit), absences: 0 }] : [];
  });
  return { ...bench, trayId, entries: [...present, ...absent] };
}

export function liveRecordOf(store: Store, firstId?: string): FruitRecord | undefined {
  const record = firstId && recordOf(store, firstId);
  if (!record) return undefined;
  const { fruit, isUndone } = record;
  const state = fruit.leftOut === 'removed' ? 'removed' : 'counted';
  return {
    firstId,
    fruitId: fruit.id,
    captureId: fruit.captureId,
    bin: binOf(fruit),
    state: isUndone ? 'undone' : state,
  };
}
