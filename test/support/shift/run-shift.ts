import { randomUUID } from 'node:crypto';
import { least } from 'd3-array';
import sharp from 'sharp';
import { LycoError } from '@/contract/errors';
import type { LiveUpdate, Outcome } from '@/contract/live';
import type { Mode } from '@/contract/station';
import { boxCentre } from '@/core/geometry/box';
import { distance, type Point, rotate } from '@/core/geometry/outline';
import { sum, times } from '@/core/numbers';
import type { Picture } from '@/core/picture/picture';
import type { Random } from '@/core/random';
import { Counter } from '@/main/engine/services/counter';
import { readForest } from '@/main/engine/shape/forest-file';
import { capturesOfLot } from '@/main/engine/store/captures';
import { fruitOfCapture } from '@/main/engine/store/fruit';
import { openLot } from '@/main/engine/store/lots';
import { changeSettings } from '@/main/engine/store/settings';
import { openStore } from '@/main/engine/store/store';
import { type VisionCalls, visionCalls } from '@/main/engine/vision/vision-calls';
import { scratchFolder } from '../lyco';
import { film } from './camera';
import { type Script, TICK_MS } from './moves';
import type { Placed } from './sprites';

const LONGEST_WAIT_MS = 2000;
const NUMBER_BITS = 16;
const BLOCK_PX = 8;

/** Writes a number faintly into a corner, so that a stored photo tells which frame it was. */
function writeNumber({ data, width }: Picture, number: number): void {
  for (let y = 0; y < BLOCK_PX / 2; y++) {
    for (let x = 0; x < NUMBER_BITS * BLOCK_PX; x++) {
      const at = (y * width + x) * 4;
      data.fill((number >> (x / BLOCK_PX)) & 1 ? 205 : 175, at, at + 3);
    }
  }
}

async function readNumber(photo: Buffer): Promise<number> {
  const row = await sharp(photo)
    .extract({ left: 0, top: 1, width: NUMBER_BITS * BLOCK_PX, height: 1 })
    .greyscale()
    .raw()
    .toBuffer();
  return sum(times(NUMBER_BITS, (bit) => Number(row[bit * BLOCK_PX + BLOCK_PX / 2] > 190) << bit));
}

function truthOf(things: readonly Placed[]): { id: number; at: Point }[] {
  return things.flatMap(({ fruit = [], x, y, size, turn }) =>
    fruit.map(({ id, dx, dy }) => {
      const [[across, down]] = rotate([[dx * size, dy * size]], turn);
      return { id, at: [x + across, y + down] as Point };
    }),
  );
}

let vision: VisionCalls | undefined;

/** The engine's own counter, networks and store, fed as the page feeds them, on a clock that the script drives. */
export async function openShift(mode: Mode) {
  vision ??= visionCalls({ model: 'bench', device: 'cpu', forest: await readForest() });
  const calls = vision;
  const store = openStore(scratchFolder());
  const lot = openLot(store, { code: 'Shift', variety: '', simulated: false });
  changeSettings(store, { mode, convention: 'down', lotId: lot.id });
  const counter = new Counter({ store, vision: calls, forest: async () => {}, announce: (result) => result });
  const view = { viewId: randomUUID(), source: 'camera' as const, camera: 'Test', hold: false };
  const truths: ReturnType<typeof truthOf>[] = [];
  const seen = new Set<number>();
  let seenAtMs = 0;
  const shift = {
    store,
    lot,
    counter,
    view,
    nowMs: 0,
    engineMs: 0,
    things: [] as Placed[],
    outcomes: [] as Outcome[],
    update: undefined as LiveUpdate | undefined,
    scaleLine: undefined as string | undefined,
  };

  async function timed<T>(work: () => Promise<T>): Promise<T> {
    const start = performance.now();
    return work().finally(() => {
      shift.engineMs += performance.now() - start;
    });
  }

  function fullFrame(): Uint8Array {
    const { bytes, picture } = film(shift.things, 1, shift.nowMs);
    writeNumber(picture, truths.push(truthOf(shift.things)) - 1);
    return bytes;
  }

  async function send(isAsked: boolean, point = {}): Promise<Outcome> {
    const frame = fullFrame();
    const outcome = await timed(() => counter.take({ ...view, ...point, scaleLine: shift.scaleLine }, frame, isAsked));
    if (outcome.added || outcome.improved || outcome.missed || outcome.code) shift.outcomes.push(outcome);
    return outcome;
  }

  async function see(): Promise<void> {
    const { bytes } = film(shift.things, 0.5, shift.nowMs);
    seenAtMs = shift.nowMs;
    shift.update = JSON.parse(await timed(() => calls.see(view.viewId, bytes)));
    if (shift.update?.wantsFullFrame) await send(false);
  }

  function* untilAtRest(): Script {
    const isBusy = () => !shift.update?.isStill || shift.update.wantsFullFrame || shift.nowMs - seenAtMs > 3 * TICK_MS;
    for (let waitedMs = 0; waitedMs < LONGEST_WAIT_MS && isBusy(); waitedMs += TICK_MS) yield shift.things;
  }

  /** `isDropped` says which ticks the engine never sees. */
  async function play(script: Script, isDropped = () => false): Promise<void> {
    for (const step of script) {
      if (step === 'reload') {
        calls.closeView(view.viewId);
        view.viewId = randomUUID();
      } else if (step === 'wait') await play(untilAtRest(), isDropped);
      else if (step === 'pedal') await send(true).catch((error) => error instanceof LycoError || Promise.reject(error));
      else {
        Object.assign(shift, { things: step, nowMs: shift.nowMs + TICK_MS });
        for (const { fruit = [] } of step) for (const { id } of fruit) seen.add(id);
        if (!isDropped()) await see();
      }
    }
  }

  /** Each counted record, with the true fruit that lay at its place in its photo. */
  async function records() {
    const all = [];
    for (const capture of capturesOfLot(store, lot.id)) {
      const truth = truths[await readNumber(await store.photos.read(capture.photoSha256))];
      for (const fruit of fruitOfCapture(store, capture.id).filter(({ leftOut, cutOff }) => !leftOut && !cutOff)) {
        const nearest = least(truth, ({ at }) => distance(at, boxCentre(fruit.box)));
        const isOnIt = nearest && distance(nearest.at, boxCentre(fruit.box)) < Math.max(fruit.box[2], fruit.box[3]) / 2;
        all.push({ ...fruit, trueId: isOnIt ? nearest.id : -1 });
      }
    }
    return all;
  }

  /** Goes by identity and not by the total, in which a miss and a double would cancel. */
  async function audit() {
    const ids = (await records()).map(({ trueId }) => trueId);
    return {
      fruit: seen.size,
      missed: [...seen].filter((id) => !ids.includes(id)),
      extra: ids.filter((id, i) => id < 0 || ids.indexOf(id) < i),
    };
  }

  return Object.assign(shift, { play, send, fullFrame, records, audit, vision: calls });
}

/** Drops half the frames, and now and then a quarter of a second of them. */
export function frameDropper(random: Random): () => boolean {
  let outage = 0;
  return () => {
    if (random() < 0.008) outage = 8;
    return outage-- > 0 || random() < 0.5;
  };
}
