import { describe, expect, it } from 'vitest';
import { leftOutLines } from '@/contract/figures/wording';
import { translatorFor } from '@/contract/locales/i18n';
import { historyQuerySchema, trendQuerySchema } from '@/contract/lot-history';
import { scale } from '@/core/geometry/outline';
import { gradeFruit } from '@/core/grading/grade';
import { flipFruit, giveNote, giveRipeness, takeOutCapture } from '@/main/engine/services/desk/corrections';
import { deleteEmptyLot } from '@/main/engine/services/desk/delete-lot';
import { compareLots, historyChoices, lotHistory, varietyTrend } from '@/main/engine/services/desk/history';
import { lotLog } from '@/main/engine/services/desk/lot-log';
import { lotRecord } from '@/main/engine/services/desk/lot-record';
import { previewRegrade, regrade } from '@/main/engine/services/desk/regrade';
import { renameVariety } from '@/main/engine/services/desk/rename-variety';
import { addRepeat, listRepeats, previewRepeat, withdrawRepeat } from '@/main/engine/services/desk/repeats';
import { blindFruit, listRescorings, rescore, startRescoring } from '@/main/engine/services/desk/rescoring';
import { lotShapes, setReference } from '@/main/engine/services/desk/shapes';
import { mendFruit, moveTray } from '@/main/engine/services/mending';
import { signLot } from '@/main/engine/signing/sign';
import { verifyLot } from '@/main/engine/signing/verify';
import { recordCheck, saveCalibration } from '@/main/engine/store/calibrations';
import { saveForest } from '@/main/engine/store/forests';
import { getFruit, getThumbnail } from '@/main/engine/store/fruit';
import { getLot, openLot, setLotDetails } from '@/main/engine/store/lots';
import { changeSettings, readSettings } from '@/main/engine/store/settings';
import {
  currentSpecifications,
  saveSpecification,
  specificationOfLot,
  specificationOfVariety,
} from '@/main/engine/store/specifications';
import { copyOf } from '../support/calls';
import { CUT_TRAY, deskStation, grader, LENIENT, QA } from '../support/desk';

const search = async (store, query = {}) => (await lotHistory(store, historyQuerySchema.parse(query))).items;
const codes = async (store, query = {}) => (await search(store, query)).map(({ code }) => code);
const trendOf = (store, variety) => varietyTrend(store, trendQuerySchema.parse({ variety, trait: 'diameterMm' }));

describe('the history', () => {
  it('puts exceptions first, and filters by each field', async () => {
    const { store, clock, addLot } = deskStation();
    const signed = await addLot('signed failure', [0], { mmPerPx: 0.8 });
    await signLot(store, signed.lotId, { by: 'QA 1', remark: '' });
    await addLot('failure', [0], { mmPerPx: 0.8, operator: 'Operator 1' });
    clock.ms = new Date('2020-03-05T23:50').getTime();
    await addLot('100%_few', [0], { operator: 'Operator 12' });
    clock.ms = new Date('2020-03-06T00:10').getTime();
    const good = await addLot('Été 番茄-7');
    setLotDetails(store, good.lotId, { grower: 'Grower 1', plot: 'North' }, QA);
    await addLot('unjudged', [0], {}, 'V10');

    expect(await codes(store)).toEqual(['failure', '100%_few', 'signed failure', 'unjudged', 'Été 番茄-7']);
    expect(await codes(store, { order: 'newest', offset: 1, limit: 2 })).toEqual(['Été 番茄-7', '100%_few']);
    for (const [query, found] of [
      [{ search: '%' }, ['100%_few']],
      [{ search: 'ÉTÉ north' }, ['Été 番茄-7']],
      [{ search: '番茄－７' }, ['Été 番茄-7']],
      [{ variety: 'v10' }, ['unjudged']],
      [{ grower: 'grower 1', plot: 'North', verdict: 'pass' }, ['Été 番茄-7']],
      [{ operator: 'Operator 1' }, ['failure']],
      [{ from: '2020-03-05', to: '2020-03-05' }, ['100%_few']],
      [{ verdict: 'fail', signed: false }, ['failure']],
      [{ verdict: 'none' }, ['unjudged']],
      [{ simulated: true }, []],
    ])
      expect(await codes(store, query), JSON.stringify(query)).toEqual(found);
    expect(await historyChoices(store, false)).toMatchObject({ variety: ['V1', 'V10'], grower: ['Grower 1'] });
  });

  it('follows any writer, since triggers drop what it has cached', async () => {
    const { store, addLot, addTray } = deskStation();
    const [a, b] = [await addLot('A', [0]), await addLot('B', [])];
    const counts = async () =>
      (await search(store)).sort((x, y) => x.code.localeCompare(y.code)).map(({ fruit }) => fruit);
    expect(await counts()).toEqual([12, 0]);
    const [added] = await addTray(a.lotId, 1);
    expect(await counts()).toEqual([24, 0]);
    store.db.prepare('UPDATE captures SET lot_id = ? WHERE id = ?').run(b.lotId, added.captureId);
    expect(await counts()).toEqual([12, 12]);
    store.db.prepare("UPDATE fruit SET left_out = 'removed' WHERE id = ?").run(added.id);
    takeOutCapture(store, a.fruit[0].captureId, true, QA);
    expect(await counts()).toEqual([0, 11]);
  });

  it('doubts a lot when the next size check fails, until one passes', async () => {
    const { store, addLot } = deskStation();
    const { id: calibrationId } = saveCalibration(store, 'Bench', {
      width: 1280,
      height: 720,
      marks: [],
      matViews: [],
    });
    const check = (passed) =>
      recordCheck(store, calibrationId, { place: 'centre', trueMm: 40, measuredMm: 41, passed });
    await addLot('before', [0, 1], { calibrationId });
    check(true);
    await addLot('between', [0, 1], { calibrationId });
    await addLot('other camera');
    expect(await codes(store, { doubtful: true })).toEqual([]);
    check(false);
    expect((await search(store))[0]).toMatchObject({ code: 'between', verdict: 'pass', doubtful: 24 });
    expect(await codes(store, { doubtful: true })).toEqual(['between']);
    check(true);
    expect(await codes(store, { doubtful: true })).toEqual([]);
  });

  it('lets a few cut halves fail a lot, but not hold back its pass', async () => {
    const { store, addLot, addTray } = deskStation();
    await addLot('small halves', [0, 1, CUT_TRAY]);
    await addTray((await addLot('huge halves')).lotId, CUT_TRAY, { mmPerPx: 0.8 });
    expect((await search(store)).map(({ verdict }) => verdict)).toEqual(['fail', 'pass']);
  });

  it('compares lots, and signals the one that is out of control', async () => {
    const { store, addLot } = deskStation();
    const ids = [];
    for (let i = 0; i < 14; i++)
      ids.push((await addLot(`L${i}`, [0], { mmPerPx: i === 9 ? 0.5 : 0.4 + (i % 3) / 500 })).lotId);
    const { lots, chart } = await trendOf(store, 'v1');
    expect(lots.filter((_, i) => chart.signals[i] === 'beyond').map(({ code }) => code)).toEqual(['L9']);
    const [first, odd] = await compareLots(store, {
      ids: [ids[0], ids[9]],
      trait: 'diameterMm',
      presentation: 'whole',
    });
    expect(odd.side.difference.value).toBeCloseTo(first.side.mean / 4, 3);
    expect(first.side.mean).toBeCloseTo(lots[0].mean, 6);
  });
});

it('renames a lot, its variety and its specification mid-lot without losing a row', async () => {
  const { store, addLot, addTray } = deskStation();
  const old = await addLot('old');
  await signLot(store, old.lotId, { by: 'QA 1', remark: '' });
  const { lotId } = await addLot('typo', [0]);
  setReference(store, { lotId: old.lotId, presentation: 'whole' }, 'QA 1');
  expect(() => setLotDetails(store, lotId, { code: 'old' }, QA)).toThrow('Another lot already has the code old.');
  setLotDetails(store, lotId, { code: 'right' }, QA);
  expect(renameVariety(store, 'v1', '玉女', 'QA 1')).toEqual({ renamed: 1, signed: 1 });
  saveSpecification(store, '玉女', { ...LENIENT, name: 'Export grade' });
  await addTray(openLot(store, { code: 'right', variety: 'V1', simulated: false }).id, 1);

  expect(await search(store, { variety: '玉女' })).toMatchObject([
    { code: 'right', variety: '玉女', fruit: 24, verdict: 'pass' },
    { code: 'old', variety: 'V1', fruit: 24, verdict: 'pass' },
  ]);
  expect(await codes(store, { search: '玉女' })).toHaveLength(2);
  expect((await trendOf(store, '玉女')).lots).toHaveLength(2);
  expect(lotShapes(store, { lotId, presentation: 'whole' }).reference.lotCode).toBe('old');
  expect(specificationOfLot(store, lotId).specification.name).toBe('Lenient');
  expect(currentSpecifications(store)).toMatchObject([{ variety: '玉女', specification: { name: 'Export grade' } }]);
  expect((await verifyLot(store, old.lotId)).state).toBe('intact');
  expect(() => saveSpecification(store, 'V1', LENIENT)).toThrow('has been renamed to 玉女');

  renameVariety(store, '玉女', 'V1', 'QA 1');
  expect(currentSpecifications(store)).toMatchObject([{ variety: 'V1', specification: { name: 'Export grade' } }]);
  saveSpecification(store, 'V2', { ...LENIENT, name: 'Other' });
  renameVariety(store, 'V1', 'V2', 'QA 1');
  expect([specificationOfVariety(store, 'V1').specification.name, await codes(store, { variety: 'V2' })]).toEqual([
    'Other',
    ['right', 'old'],
  ]);
});

it('says what was left out, and why', async () => {
  const { store, addLot, addTray } = deskStation();
  const { lotId, fruit } = await addLot('A');
  await addTray(lotId, 2, { mmPerPx: null });
  takeOutCapture(store, fruit[0].captureId, true, QA);
  mendFruit(store, fruit[12].id, { leftOut: 'removed' }, QA);
  expect(leftOutLines(translatorFor('en'), await lotRecord(store, lotId), 'whole').slice(0, 3)).toEqual([
    '1 removed by a person, and not counted.',
    '12 in a picture that was taken out of the lot.',
    '12 without a size: no scale was set.',
  ]);
});

it('deletes a lot that was opened by mistake, and none that holds a picture', async () => {
  const { store, addLot } = deskStation();
  const [mistake, undone] = [await addLot('mistake', [0]), await addLot('undone', [1])];
  moveTray(store, mistake.fruit[0].captureId, undone.lotId);
  setLotDetails(store, mistake.lotId, { grower: 'Grower 1' }, QA);
  changeSettings(store, { lotId: mistake.lotId });
  for (const { fruit } of [mistake, undone]) takeOutCapture(store, fruit[0].captureId, true, QA);
  expect(await codes(store)).toHaveLength(2);
  expect(() => deleteEmptyLot(store, undone.lotId)).toThrow('cannot be deleted');
  deleteEmptyLot(store, mistake.lotId);
  expect([await codes(store), readSettings(store).lotId]).toEqual([['undone'], null]);
});

it('ranks a planted off-type first, and draws the lot against its reference', async () => {
  const { store, addLot, addTray } = deskStation();
  const { lotId, fruit } = await addLot('A', [0]);
  const round = fruit.find(({ shape }) => shape.value.shapeIndex < 1.1);
  const stretched = (factor) => ({
    fruit: gradeFruit({ ...round, outline: scale(round.outline, 1, factor) }, { mmPerPx: 0.4 }, grader.forest),
    thumbnail: getThumbnail(store, round.id),
  });
  const even = (await addLot('B', [])).lotId;
  const planted = await addTray(even, 1, {
    fruits: Array.from({ length: 20 }, (_, i) => stretched(i === 13 ? 1.5 : 1 + i / 400)),
  });
  setReference(store, { lotId, presentation: 'whole' }, 'QA 1');
  const { offTypes, likelyOffTypes, plane, spread, reference } = lotShapes(store, {
    lotId: even,
    presentation: 'whole',
  });
  expect([likelyOffTypes, offTypes[0]]).toMatchObject([
    1,
    { label: '1.14', trait: 'shapeIndex', fruit: { id: planted[13].id } },
  ]);
  const firsts = plane.points.map(([x]) => Math.abs(x));
  expect(plane.fruit[firsts.indexOf(Math.max(...firsts))]).toMatchObject({ label: '1.14', isOffType: true });
  expect(spread.low.every((radius, ray) => radius <= spread.high[ray])).toBe(true);
  expect(reference.gap).toBeGreaterThan(0.01);
  expect(lotShapes(store, { lotId, presentation: 'whole' }).reference.gap).toBe(0);
});

describe('corrections', () => {
  it('are appended with who, when and why, and keep the machine’s call', async () => {
    const { store, addLot } = deskStation();
    saveSpecification(store, 'V1', { ...LENIENT, usdaClasses: ['light-red', 'red'] });
    const { lotId, fruit } = await addLot('A');
    const { id, blossomEnd } = fruit.find(({ ripeness }) => ripeness === 'ripe');
    changeSettings(store, { operator: 'Operator 1' });
    giveNote(store, id, 1);
    giveNote(store, id, 2, QA);
    expect(giveRipeness(store, id, 'unripe', QA)).toMatchObject({
      ...{ blossomEnd, ripeness: 'unripe', usdaClass: 'breakers' },
      conformity: { findings: { colour: 'off' } },
    });
    expect(lotLog(store, lotId)).toMatchObject([
      { ...QA, changes: [{ field: 'ripeness', from: 'ripe', to: 'unripe' }] },
      { ...QA, changes: [{ field: 'givenNote', from: 1, to: 2 }] },
      { by: 'Operator 1', reason: null, changes: [{ field: 'givenNote', from: null, to: 1 }] },
    ]);
    expect(flipFruit(store, grader.forest, id, QA)).toMatchObject({ ripeness: 'unripe', givenNote: null });
    expect(giveRipeness(store, id, null, QA)).toMatchObject({
      ripeness: 'ripe',
      conformity: { findings: { colour: 'ok' } },
    });
  });

  it('grade a lot again exactly as previewed, unless it has changed since', async () => {
    const { store, addLot, addTray } = deskStation();
    const { lotId, fruit } = await addLot('A');
    const [undone] = await addTray(lotId, 2);
    takeOutCapture(store, undone.captureId, true, QA);
    const strict = saveSpecification(store, 'V1', { ...LENIENT, maxDiameterMm: 35 });
    const query = { lotId, specificationId: strict.id };
    const stale = await previewRegrade(store, query);
    expect(stale).toMatchObject({ verdict: ['pass', 'fail'], changed: 24, changes: [{ to: 'rejected', count: 24 }] });
    expect(await search(store)).toMatchObject([{ verdict: 'pass' }]);

    giveNote(store, fruit[0].id, 2, QA);
    await expect(regrade(store, query, QA, stale.state)).rejects.toMatchObject({ code: 'lot-changed' });
    await regrade(store, query, QA, (await previewRegrade(store, query)).state);
    expect(await lotRecord(store, lotId)).toMatchObject({
      summary: { verdict: 'fail' },
      specification: strict,
      newerSpecification: null,
    });
    expect([getFruit(store, fruit[0].id).givenNote, getFruit(store, undone.id).conformity.findings.size]).toEqual([
      2,
      'off',
    ]);
    expect(lotLog(store, lotId)[0]).toMatchObject({ ...QA, kind: 'regrade' });
  });

  it('grade a lot with another forest, and back', async () => {
    const { store, addLot } = deskStation();
    const { lotId, fruit } = await addLot('A');
    const tree = { feature: [-1], threshold: [0], next: [0], values: [1] };
    const forest = saveForest(store, { ...grader.forest, sha256: undefined, trees: [tree], labelledFruit: 9 }, {});
    expect((await regrade(store, { lotId, forest }, QA)).changed).toBe(
      fruit.filter((each) => each.blossomEnd.note !== 1).length,
    );
    expect(getLot(store, lotId).tallies.whole.notes[1]).toBe(24);
    expect((await lotRecord(store, lotId)).provenance.forests).toEqual([
      { sha256: forest, fruit: 24, labelledFruit: 9 },
    ]);
    expect(lotLog(store, lotId, fruit[0].id)[0].changes).toEqual([
      { field: 'note', from: fruit[0].blossomEnd.note, to: 1 },
    ]);
    await regrade(store, { lotId, forest: 'default' }, QA);
    expect(fruit.map(({ id }) => getFruit(store, id).blossomEnd.note)).toEqual(
      fruit.map(({ blossomEnd }) => blossomEnd.note),
    );
  });
});

it('rescores blind, against the station’s own calls, and changes no grade', async () => {
  const { store, addLot } = deskStation();
  const { lotId, fruit } = await addLot('A');
  for (const { id } of fruit) giveRipeness(store, giveNote(store, id, 1, QA).id, 'unripe', QA);
  const before = getLot(store, lotId);
  const id = startRescoring(store, lotId, 20, 'QA 2');
  const sample = blindFruit(store, id);
  expect(sample[0]).toEqual({ id: sample[0].id, asks: { note: true, ripeness: true }, given: null });
  const [last, ...scores] = sample.map(({ id: fruitId }) => {
    const { blossomEnd, ripeness } = fruit.find((each) => each.id === fruitId);
    return { fruitId, note: blossomEnd.note, ripeness };
  });
  expect(rescore(store, id, scores)).toBe(false);
  expect(listRescorings(store, lotId)).toMatchObject([{ scored: 19, total: 20, result: null }]);
  expect(rescore(store, id, [{ ...last, note: null }])).toBe(true);
  expect(listRescorings(store, lotId)[0].result).toMatchObject({
    note: { count: 19, kappa: 1 },
    ripeness: { count: 20, kappa: 1 },
  });
  expect(() => rescore(store, id, [last])).toThrow('is finished');
  expect(getLot(store, lotId)).toEqual(before);
});

it('finds the bias of a second bench, and refuses what is no second placement', async () => {
  const { store, addLot, photoOf } = deskStation();
  const { lotId, fruit } = await addLot('A');
  const [copy, again] = [
    await addLot('copy', [1]),
    await addLot('again', [1], { mmPerPx: 0.404, photo: copyOf(photoOf(1), 2) }),
  ];
  const query = { lotId, otherLotId: again.lotId, first: 13 };
  expect(() => previewRepeat(store, { ...query, otherLotId: copy.lotId })).toThrow('the same photo');
  expect(() => previewRepeat(store, { ...query, first: 14 })).toThrow('only 11 from fruit 14 on');
  expect(previewRepeat(store, { ...query, first: 1 }).traits[0].intraclass).toBeLessThan(0.5);

  const id = addRepeat(store, query, 'QA 1');
  const meanMm = fruit.slice(12).reduce((total, { size }) => total + size.value.diameterMm / 12, 0);
  const [{ traits, note }] = listRepeats(store, lotId);
  expect([traits[0], note]).toMatchObject([
    { trait: 'diameterMm', count: 12, bias: expect.closeTo(meanMm / 100, 4) },
    { same: 12 },
  ]);
  expect((await trendOf(store, 'V1')).lots.map(({ code }) => code)).toEqual(['A', 'copy']);
  withdrawRepeat(store, id, QA);
  expect([listRepeats(store, lotId), lotLog(store, lotId)[0].kind]).toEqual([[], 'withdraw-repeat']);
});
