import { beforeAll, describe, expect, it } from 'vitest';
import { PRESETS } from '@/contract/specifications';
import { times } from '@/core/numbers';
import { seededRandom } from '@/core/random';
import { mendFruit, moveTray, stepThroughActions } from '@/main/engine/services/mending';
import { capturesOfLot, setCaptureUndone } from '@/main/engine/store/captures';
import { fruitOfCapture } from '@/main/engine/store/fruit';
import { getLot, openLot } from '@/main/engine/store/lots';
import { changeSettings } from '@/main/engine/store/settings';
import { saveSpecification } from '@/main/engine/store/specifications';
import { label } from '../support/label';
import { parade } from '../support/shift/flow-script';
import { Cast, glide, handle, hold, shifted, withdrawn } from '../support/shift/moves';
import { openShift } from '../support/shift/run-shift';
import { drawnSprite, type Placed, spriteOf } from '../support/shift/sprites';

const random = seededRandom(5);
const [reds, greens] = [0.95, 0.05].map((maturity) => times(6, () => drawnSprite(random, maturity)));
let cast: Cast;
beforeAll(async () => {
  cast = await Cast.of(random, []);
});

const row = (count: number, y = 300) => times(count, (i) => cast.fruit([(i % 2 ? greens : reds)[i]], 200 + 210 * i, y));
const still = (things: Placed[]) => hold(700, things);

async function bench(mode: 'tray' | 'pedal' | 'flow' = 'tray') {
  const shift = await openShift(mode);
  let tick = 0;
  const play = (...parts: Parameters<typeof shift.play>[0][]) =>
    shift.play(
      parts.flatMap((part) => [...part]),
      () => tick++ % 3 > 0,
    );
  await play(still([]));
  const count = (id = shift.lot.id) => getLot(shift.store, id).tallies.whole.fruit;
  return { shift, store: shift.store, lotId: shift.lot.id, play, count };
}

describe('a tray', () => {
  it('is not counted up by detections that last one frame', async () => {
    const { shift, count } = await bench();
    const five = row(5);
    const flicker = (i: number) => [...five, cast.fruit(reds, 200 + 170 * i, 560)];
    await shift.play(times(5, (i) => [...hold(i * 150, five), flicker(i)]).flat());
    await shift.play(still(five));
    // Even if the flicker is in the very frame that is measured.
    shift.things = flicker(2);
    await shift.send(false);
    await shift.play(still(five));
    expect(count()).toBe(5);
  });

  it.each(['tray', 'flow'] as const)(
    'in %s mode keeps a red and a green fruit apart under a hand for 2 s',
    async (mode) => {
      const { shift, play } = await bench(mode);
      const pair = [cast.fruit(reds, 580, 300, 110), cast.fruit(greens, 700, 300, 110)];
      const hand = { ...cast.hand(640, 300), size: 2600 };
      await play(still(pair), glide(200, [...pair, withdrawn(hand)], [...pair, hand]), hold(2000, [...pair, hand]));
      await play(
        glide(200, [...pair, hand], [...pair, { ...hand, y: 1100 }]),
        still(pair),
        glide(900, pair, shifted(pair, 900, 0)),
        still([]),
      );
      const records = (await shift.records()).map(({ trueId, ripeness }) => [trueId, ripeness]);
      expect(records).toEqual([
        [pair[0].fruit?.[0].id, 'ripe'],
        [pair[1].fruit?.[0].id, 'unripe'],
      ]);
    },
  );

  it.each([0, 1, 2, 3, 4, 5])('waits while hand %i rests in view', async (index) => {
    const { shift, play, count } = await bench();
    const three = row(3);
    await play(hold(1500, [...three, { ...cast.hand(1000, 450), sprite: cast.hands[index] }]));
    expect([shift.update?.hasHand, count()]).toEqual([true, 0]);
    await play(still(three));
    expect(count()).toBe(3);
  });

  it('is known again after it was taken away, and put back turned round', async () => {
    const { play, count } = await bench();
    const tray = [...row(4, 250), ...row(3, 470)];
    await play(still(tray), still([]), ['reload'], still(shifted(tray, 30, 10, Math.PI)));
    expect(count()).toBe(7);
  });

  it('stays in its lot when the next crate is scanned, and the pedal says where it is', async () => {
    const { shift, store, play, count } = await bench();
    const tray = row(3);
    await play(still(tray));
    const next = openLot(store, { code: 'Next', variety: '', simulated: false });
    changeSettings(store, { lotId: next.id });
    shift.vision.forgetGrades();
    await play(still(tray));
    await expect(shift.send(true)).rejects.toThrow('These fruit are in lot Shift');
    expect([count(), count(next.id)]).toEqual([3, 0]);
  });

  it('waits for the pedal when it is told to, which then counts only what is new', async () => {
    const { shift, play, count } = await bench('pedal');
    const tray = row(5);
    await play(still(tray.slice(0, 2)));
    expect(count()).toBe(0);
    await play(['pedal', 'pedal'], still(tray));
    expect([(await shift.send(true)).added, count()]).toEqual([3, 5]);
  });

  it('takes a fruit that the finder misses when the operator points at it, and nothing from bare bench', async () => {
    const { shift, play, count } = await bench();
    const tray = row(2);
    const grey = reds[0].data.map((value, at, all) => (at % 4 === 3 ? value : 0.8 * all[at - (at % 4)]));
    const faint = { ...cast.fruit(reds, 900, 500, 130), sprite: { ...reds[0], half: undefined, data: grey } };
    await play(still([...tray, faint]));
    expect(count()).toBe(2);
    await expect(shift.send(true, { x: 500, y: 600 })).rejects.toThrow('No fruit could be outlined there');
    await shift.send(true, { x: 910, y: 490 });
    await play(still(shifted([...tray, faint], 20, 0)));
    expect((await shift.records()).map(({ trueId }) => trueId)).toEqual(
      [...tray, faint].map(({ fruit }) => fruit?.[0].id),
    );
  });
});

describe('mending', () => {
  async function mendedTray() {
    const opened = await bench();
    const [first, ...others] = row(3);
    const wrong = { ...first, turn: Math.PI };
    await opened.play(still([wrong, ...others]), handle(cast, others, wrong, first), still([first, ...others]));
    const noted = () => Object.values(getLot(opened.store, opened.lotId).tallies.whole.notes).reduce((a, b) => a + b);
    return { ...opened, noted, tray: [first, ...others] };
  }

  it('replaces a record by a better view, and undo and redo walk back and forth through it', async () => {
    const { shift, store, lotId, count, noted } = await mendedTray();
    expect(shift.outcomes).toMatchObject([
      { added: 3, attention: 1 },
      { added: 0, improved: 1, attention: 0 },
    ]);
    const states = (['undo', 'undo', 'redo', 'redo'] as const).map(
      (step) => stepThroughActions(store, lotId, step) && [count(), noted()],
    );
    expect(states).toEqual([
      [3, 2],
      [0, 0],
      [3, 2],
      [3, 3],
    ]);
    expect(() => stepThroughActions(store, lotId, 'redo')).toThrow('nothing to redo');
  });

  it('counts an undone tray again only by the pedal, and never twice if the first is put back too', async () => {
    const { shift, store, lotId, play, count } = await bench();
    const tray = row(3);
    await play(still(tray));
    const [first] = capturesOfLot(store, lotId);
    stepThroughActions(store, lotId, 'undo');
    await play(still(shifted(tray, 30, 0)));
    expect(count()).toBe(0);
    await shift.send(true);
    setCaptureUndone(store, first.id, false);
    expect(count()).toBe(3);
  });

  it('does not take back a removed fruit', async () => {
    const { shift, store, lotId, play, count, tray } = await mendedTray();
    mendFruit(store, (await shift.records())[0].id, { leftOut: 'removed' });
    await play(still(shifted(tray, 30, 0)), ['pedal']);
    expect(count()).toBe(2);
    stepThroughActions(store, lotId, 'undo');
    expect(count()).toBe(3);
  });

  it('moves a whole tray, judges it under its new lot, rejects a defect there, and moves it back', async () => {
    const { store, lotId, count } = await mendedTray();
    saveSpecification(store, 'Pearl', {
      ...PRESETS[0],
      minDiameterMm: null,
      maxDiameterMm: null,
      usdaClasses: [],
      stages: ['ripe'],
    });
    const other = openLot(store, { code: 'Other', variety: 'Pearl', simulated: false });
    const [, last] = capturesOfLot(store, lotId);
    expect(moveTray(store, last.id, other.id)).toMatchObject({ fruit: 3, lotCode: 'Other' });
    const [fruit] = fruitOfCapture(store, last.id);
    expect(fruit.conformity?.findings).toEqual({ colour: 'ok' });
    expect(mendFruit(store, fruit.id, { defect: 'crack' }).conformity?.findings).toEqual({
      colour: 'ok',
      defect: 'off',
    });
    stepThroughActions(store, lotId, 'undo');
    expect([count(), count(other.id), fruitOfCapture(store, last.id)[0].conformity]).toEqual([3, 0, null]);
  });
});

it.each([
  ['ST,+00088.20  g', 1, 88.2, 88.2],
  ['ST,+00250.00  g', 3, 250, undefined],
  ['OL,+9999.999 kg', 1, null, undefined],
  ['US,+00088.20  g', 1, null, undefined],
  ['ST,+00000.00  g', 1, null, undefined],
])('the scale’s %j under %i fruit gives the tray %j and each fruit %j', async (line, fruit, ofTray, ofFruit) => {
  const { shift, store, lotId, play } = await bench();
  changeSettings(store, {
    operator: 'Operator 1',
    scale: { protocol: 'a-and-d', baudRate: 2400, framing: '7E1', port: { usb: ':', index: 0 } },
  });
  shift.scaleLine = line;
  await play(still(row(fruit)));
  expect(capturesOfLot(store, lotId)).toMatchObject([
    { weighedG: ofTray, scaleLine: ofTray && line, operator: 'Operator 1' },
  ]);
  expect((await shift.records()).map(({ weighedG }) => weighedG)).toEqual(times(fruit, () => ofFruit));
});

it.each([
  ['QRCode', '番茄-7', ['番茄-7']],
  ['DataMatrix', '1E5', ['1E5']],
  ['Code128', '00123', ['00123']],
  ['EAN13', '4006381333931', []],
] as const)(
  'a %s label that says %s is read once each time that it is shown, before the fruit beside it are counted',
  async (format, code, read) => {
    const { shift, play } = await bench();
    const tray = [
      ...row(2),
      { sprite: await spriteOf(await label(code, format), 260), x: 900, y: 400, size: 260, turn: 0.05 },
    ];
    await play(still(tray), ['reload'], still(shifted(tray, 20, 0)));
    await play(still(tray.slice(0, 2)), still(tray));
    expect(shift.outcomes.map((outcome) => outcome.code ?? outcome.added)).toEqual([...read, 2, ...read]);
  },
);

describe('in flow mode', () => {
  it('a fruit is recorded from a view in which no hand covers it', async () => {
    const { shift, play } = await bench('flow');
    const arm = cast.hand(250, 150);
    await play(
      [...parade([cast.fruit(reds, 0, 400)], 0.6)].map((things, tick) =>
        tick < 10 ? things : [...(things as Placed[]), arm],
      ),
    );
    const [record, ...more] = await shift.records();
    expect([record.shape.reason, record.box[0] > 330, more]).toEqual([undefined, true, []]);
  });

  it('fruit that are on their way out when the camera stops are kept', async () => {
    const { shift, play, count } = await bench('flow');
    await play([...parade([cast.fruit(reds, 0, 400)], 0.6)].slice(0, 65));
    expect(count()).toBe(0);
    await shift.counter.finish(shift.view);
    expect(count()).toBe(1);
  });
});
