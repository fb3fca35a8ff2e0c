import { LycoError } from '@/contract/errors';
import { type FullFrameQuery, NOTHING_SAVED, type Outcome, sizeOfFrame, type View } from '@/contract/live';
import { attentionOf } from '@/core/counting/attention';
import { binOf } from '@/core/grading/bin';
import { readScaleLine } from '@/core/hardware/scale-lines';
import type { PreparedCapture } from '../live/full-frame';
import type { Scene } from '../live/still-scenes';
import { recordAction } from '../store/bench-actions';
import { saveCapture } from '../store/captures';
import type { NewFruit } from '../store/fruit';
import { getLotHead } from '../store/lots';
import { readSettings } from '../store/settings';
import { refuseSignedLot, signedRevisionOf } from '../store/signed-lots';
import type { Store } from '../store/store';
import { readBench, writeBench } from '../store/trays';
import { handOver } from '../workers/worker-rpc';
import { frameSetup, noFruit } from './intake';
import type { Services } from './services';
import { benchAfter, type Intent, liveRecordOf, planTray, type TrayPlan } from './tray-plan';
import { mergeSecondView } from './turn-over';

/** While the disk refuses them, this many captures of passing fruit wait in memory. */
const MOST_UNSAVED = 200;

function tallied(outcome: Outcome, fruits: NewFruit[], kind: 'added' | 'improved'): Outcome {
  const count = (matches: (each: NewFruit) => unknown) => fruits.filter(matches).length;
  const cutOff = count(({ fruit }) => fruit.cutOff);
  return {
    ...outcome,
    [kind]: outcome[kind] + fruits.length - cutOff,
    cutOff: outcome.cutOff + cutOff,
    rejected: outcome.rejected + count(({ fruit }) => binOf(fruit).kind === 'rejected'),
    attention: outcome.attention + count(({ fruit }) => attentionOf(fruit)),
  };
}

/** A scale weighs all that is in view, so its reading belongs only to a capture that holds all of that. */
function weighing(store: Store, { scaleLine }: FullFrameQuery, scene: Scene, saved: number) {
  const { scale } = readSettings(store);
  const weighedG = scale && scaleLine ? readScaleLine(scale.protocol, scaleLine).grams : undefined;
  const isAll = saved === scene.fruits.length && !scene.hasHand && scene.fruits.every(({ fruit }) => !fruit.cutOff);
  return weighedG !== undefined && weighedG > 0 && isAll ? { weighedG, scaleLine } : undefined;
}

function whyNothingIsNew(store: Store, scene: Scene, { otherLotId }: TrayPlan): LycoError {
  if (!scene.fruits.length) return noFruit();
  if (!otherLotId)
    return new LycoError('already-saved', 'These fruit are already in the lot, so they were not counted again.');
  const { code } = getLotHead(store, otherLotId);
  return new LycoError(
    'already-saved',
    `These fruit are in lot ${code}, so they were not counted again. Move the tray if that is wrong.`,
  );
}

/** Takes full frames into lots, so that each fruit is counted exactly once. */
export class Counter {
  /** Frames are taken one after another, so that each sees what the last one saved. */
  private queue: Promise<unknown> = Promise.resolve();
  private readonly unsaved: { view: View; capture: PreparedCapture }[] = [];

  constructor(private readonly station: Services) {}

  /** For a frame that the engine asked for, or, if `isAsked`, that the operator did. */
  take(query: FullFrameQuery, frame: Uint8Array, isAsked: boolean): Promise<Outcome> {
    return this.inTurn(async () => {
      const { intent, scene, code, passed, missed } = await this.measure(query, frame, isAsked);
      const outcome = await this.savePassed(query, passed, { ...NOTHING_SAVED, missed });
      const isNewLabel = code !== undefined && this.noteLabel(query, code);
      if (isNewLabel && code) return { ...outcome, code };
      return scene && !query.hold ? this.saveScene(query, scene, intent, outcome) : outcome;
    });
  }

  takeSecondSide(query: FullFrameQuery, frame: Uint8Array): Promise<Outcome> {
    return this.inTurn(async () => {
      const { store, vision } = this.station;
      const { intent, scene, passed } = await this.measure(query, frame, true);
      await this.savePassed(query, passed, NOTHING_SAVED);
      if (!scene?.fruits.length) throw noFruit();
      const capture = await vision.prepareScene(query.viewId, [...scene.fruits.keys()]);
      const firstIds = await mergeSecondView(store, { ...capture, source: query.source, sourceName: query.camera });
      const bench = readBench(store, query.camera);
      const plan = { ...planTray(store, bench, scene, { ...intent, counts: 'no' }), firstIds, absent: [] };
      writeBench(store, query.camera, benchAfter(bench, scene, plan));
      await this.showRecords(query, plan);
      return this.station.announce({ ...NOTHING_SAVED, improved: firstIds.length });
    });
  }

  finish(view: View): Promise<Outcome> {
    return this.inTurn(async () =>
      this.savePassed(view, await this.station.vision.finishView(view.viewId), NOTHING_SAVED),
    );
  }

  private inTurn(work: () => Promise<Outcome>): Promise<Outcome> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  private async measure(query: FullFrameQuery, frame: Uint8Array, isAsked: boolean) {
    const { store, vision } = this.station;
    await this.station.forest();
    const { mode, readsLabels, ...settings } = readSettings(store);
    const lotId = query.source === 'simulator' ? settings.simulatedLotId : settings.lotId;
    if (isAsked && !lotId) throw new LycoError('bad-input', 'Open a lot first.');
    if (isAsked && lotId) refuseSignedLot(store, lotId);
    const mayCount = !!lotId && signedRevisionOf(store, lotId) === null;
    const measurement = await vision.measure(query.viewId, handOver(frame), {
      setup: await frameSetup(store, query, lotId, sizeOfFrame(frame)),
      lotId: lotId ?? '',
      mayCount,
      readsLabels: readsLabels && query.source !== 'simulator',
      isFlow: mode === 'flow',
      isForced: isAsked,
      point: query.x === undefined || query.y === undefined ? undefined : [query.x, query.y],
    });
    const unasked = mayCount && mode !== 'pedal' ? 'auto' : 'no';
    const intent: Intent = { lotId, isBelt: mode === 'flow', counts: isAsked ? 'asked' : unasked };
    return { ...measurement, intent };
  }

  /** Gives whether it differs from the last one. */
  private noteLabel({ camera }: View, code: string | null): boolean {
    const bench = readBench(this.station.store, camera);
    if (bench.code !== code) writeBench(this.station.store, camera, { ...bench, code });
    return bench.code !== code;
  }

  private async savePassed(view: View, passed: PreparedCapture[], before: Outcome): Promise<Outcome> {
    let outcome = before;
    this.unsaved.push(...passed.slice(0, MOST_UNSAVED - this.unsaved.length).map((capture) => ({ view, capture })));
    for (let next = this.unsaved.shift(); next; next = this.unsaved.shift()) {
      try {
        await this.save(next.view, next.capture);
      } catch (error) {
        if (error instanceof LycoError && error.code === 'storage-failed') this.unsaved.unshift(next);
        throw error;
      }
      outcome = tallied(outcome, next.capture.fruits, 'added');
    }
    return outcome;
  }

  private async saveScene(query: FullFrameQuery, scene: Scene, intent: Intent, before: Outcome): Promise<Outcome> {
    const { store, vision } = this.station;
    const bench = readBench(store, query.camera);
    const plan = planTray(store, bench, scene, intent);
    const indices = [...plan.toAdd, ...plan.toImprove];
    if (!indices.length) {
      writeBench(store, query.camera, benchAfter(bench, scene, plan));
      await this.showRecords(query, plan);
      if (intent.counts === 'asked' && !before.added) throw whyNothingIsNew(store, scene, plan);
      return before;
    }
    const prepared = await vision.prepareScene(query.viewId, indices);
    const weighed = weighing(store, query, scene, indices.length);
    const fruits = prepared.fruits.map(({ fruit, thumbnail }) => ({
      thumbnail,
      fruit: { ...fruit, weighedG: indices.length === 1 ? weighed?.weighedG : undefined },
    }));
    const sameAs = indices.map((i) => plan.firstIds[i]);
    // A fruit that was stored cut off had not been counted.
    const wasCounted = indices.map((i) => plan.toImprove.includes(i) && !plan.wasCutOff.includes(i));
    await this.save(query, { ...prepared, ...weighed, fruits, sameAs, trayId: plan.trayId }, (fruitIds) => {
      for (const [at, i] of indices.entries()) plan.firstIds[i] ??= fruitIds[at];
      writeBench(store, query.camera, benchAfter(bench, scene, plan));
    });
    await this.showRecords(query, plan);
    const withAdded = tallied(
      before,
      fruits.filter((_, at) => !wasCounted[at]),
      'added',
    );
    return {
      ...tallied(
        withAdded,
        fruits.filter((_, at) => wasCounted[at]),
        'improved',
      ),
      weighedG: weighed?.weighedG,
    };
  }

  private async save(
    { source, camera }: View,
    capture: PreparedCapture,
    alongside?: (fruitIds: string[]) => void,
  ): Promise<void> {
    const { store } = this.station;
    const { operator } = readSettings(store);
    await saveCapture(store, { ...capture, source, sourceName: camera, operator }, (captureId, fruitIds) => {
      recordAction(store, capture.lotId, { kind: 'capture', captureId });
      alongside?.(fruitIds);
    });
    this.station.announce(undefined);
  }

  private async showRecords({ viewId }: View, { firstIds }: TrayPlan): Promise<void> {
    const { store, vision } = this.station;
    await vision.markRecorded(
      viewId,
      firstIds.map((id) => liveRecordOf(store, id)),
    );
  }
}
