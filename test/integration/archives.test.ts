import { readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { archiveChoicesSchema } from '@/contract/archives';
import { LIMITS } from '@/contract/limits';
import { listOptionsSchema } from '@/contract/lot-lists';
import { importArchive } from '@/main/engine/exchange/archive/import-archive';
import { LOCAL_TABLES, TABLES } from '@/main/engine/exchange/archive/tables';
import { importList } from '@/main/engine/exchange/lists/import-list';
import { giveNote } from '@/main/engine/services/desk/corrections';
import { sha256Of } from '@/main/engine/sha256';
import { reopenLot, signLot } from '@/main/engine/signing/sign';
import { verifyLot } from '@/main/engine/signing/verify';
import { currentCalibrations } from '@/main/engine/store/calibrations';
import { getCapture, setCaptureUndone } from '@/main/engine/store/captures';
import { getFruit } from '@/main/engine/store/fruit';
import { getLot, setLotDetails } from '@/main/engine/store/lots';
import { savePin } from '@/main/engine/store/pins';
import { changeSettings, readSettings } from '@/main/engine/store/settings';
import { saveSpecification, specificationOfLot, specificationOfVariety } from '@/main/engine/store/specifications';
import { contentsOf, tableNames } from '../support/contents';
import { fullLot } from '../support/full-lot';
import { lyco, scratchFolder } from '../support/lyco';
import { addTray, exportFile, newLot, newStation, SPECIFICATION } from '../support/stocked';
import { claimingSize, unzip, zip } from '../support/zips';

const QA = { by: 'QA 1', remark: '' };
const archiveOf = async (store, lotIds = null) => (await exportFile(store, { kind: 'archive', lotIds })).file;
const take = (store, file, choices = {}) => importArchive(store, file, archiveChoicesSchema.parse(choices));
const send = async (from, to, choices?) => (await take(to, await archiveOf(from), choices))[0];
/** Sorted, because only the order within a lot travels. */
function travelling(store) {
  const { rows, photos } = contentsOf(store, Object.keys(TABLES), ['sequence', 'imported']);
  return { rows: Object.fromEntries(Object.entries(rows).map(([table, all]) => [table, all.sort()])), photos };
}
const fruitTable = async (store) =>
  readFileSync((await exportFile(store, { kind: 'fruit', type: 'csv' })).file, 'utf8');
const conflictOf = (kind) => ({ outcome: 'conflict', conflicts: [{ kind }] });

/** A lot of three fruit that both stations hold. */
async function shared() {
  const [bench, desk] = [newStation(), newStation()];
  const lotId = newLot(bench, 'L-1', 'Roma');
  const tray = await addTray(bench, lotId, { count: 3 });
  const first = await archiveOf(bench);
  await take(desk, first);
  return { bench, desk, lotId, tray, first, fruit: tray.fruits.map(({ id }) => id) };
}

async function expectRefused(from, to, kind, choices?) {
  const file = await archiveOf(from);
  const before = contentsOf(to);
  const [arrival] = await take(to, file, choices);
  expect(arrival).toMatchObject(conflictOf(kind));
  expect(contentsOf(to)).toEqual(before);
  return arrival;
}

const source = newStation();
const fullId = await fullLot(source);
const full = await archiveOf(source);

describe('a lot archive', () => {
  it('carries every table, or lists it as local', () => {
    expect([...Object.keys(TABLES), ...LOCAL_TABLES].sort()).toEqual(tableNames(source));
  });

  it('then its import gives identical records and photos, and a second import changes nothing', async () => {
    const desk = newStation();
    expect(Object.entries(travelling(source).rows).filter(([, rows]) => !rows.length)).toEqual([]);
    expect(lyco(['import', 'archive', full], desk.dataDir)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Added'),
    });
    expect(travelling(desk)).toEqual(travelling(source));
    expect(await fruitTable(desk)).toBe(await fruitTable(source));
    expect(await verifyLot(desk, fullId)).toMatchObject({ revisions: 2, problems: [] });
    const once = contentsOf(desk);
    expect((await take(desk, full)).map(({ outcome }) => outcome)).toEqual(['unchanged', 'unchanged']);
    expect(contentsOf(desk)).toEqual(once);
    expect((await take(source, await archiveOf(desk))).map(({ outcome }) => outcome)).toEqual([
      'unchanged',
      'unchanged',
    ]);
  });

  it('never puts another bench’s calibration or specification to use, though names and versions collide', async () => {
    const desk = newStation();
    const theirs = specificationOfLot(source, fullId);
    const ours = saveSpecification(desk, theirs.variety, { ...SPECIFICATION, minDiameterMm: 1 });
    await take(desk, full);
    expect([specificationOfVariety(desk, theirs.variety), specificationOfLot(desk, fullId)]).toMatchObject([
      ours,
      theirs,
    ]);
    expect(saveSpecification(desk, theirs.variety, SPECIFICATION).version).toBe(2);
    expect(currentCalibrations(desk)).toEqual([]);
  });

  it('says which frames its station no longer had, and a later archive can still bring evidence', async () => {
    const { bench, tray } = await shared();
    const desk = newStation();
    rmSync(bench.photos.fileOf(getCapture(bench, tray.id).photoSha256));
    expect(await send(bench, desk)).toMatchObject({ outcome: 'added', missingPhotos: 1 });
    await take(desk, full);
    const whole = contentsOf(desk);
    rmSync(path.join(desk.dataDir, 'photos'), { recursive: true });
    await take(desk, full);
    expect(contentsOf(desk)).toEqual(whole);
  });
});

describe('the same lot again', () => {
  it('brings new trays and keeps the corrections made meanwhile, in both directions', async () => {
    const { bench, desk, lotId, fruit, first } = await shared();
    await addTray(bench, lotId, { count: 2 });
    giveNote(bench, fruit[0], 1);
    giveNote(desk, fruit[1], 2);
    expect(await send(bench, desk)).toMatchObject({ outcome: 'updated', newFruit: 2, changedFruit: 1 });
    expect(await take(desk, first)).toMatchObject([{ outcome: 'older' }]);
    await signLot(desk, lotId, QA);
    expect(await send(desk, bench)).toMatchObject({ outcome: 'updated', changedFruit: 1 });
    for (const store of [bench, desk]) {
      expect(fruit.map((id) => getFruit(store, id).givenNote)).toEqual([1, 2, null]);
      expect(await verifyLot(store, lotId)).toMatchObject({ revisions: 1, problems: [] });
    }
  });

  it('follows a tray that is undone and brought back, whatever order the archives come in', async () => {
    const { bench, desk, lotId, tray } = await shared();
    setCaptureUndone(bench, tray.id, true);
    const undone = await archiveOf(bench, [lotId]);
    await take(desk, undone);
    expect(getLot(desk, lotId).tallies.whole.fruit).toBe(0);
    setCaptureUndone(bench, tray.id, false);
    await send(bench, desk);
    expect(await take(desk, undone)).toMatchObject([{ outcome: 'older' }]);
    expect(getLot(desk, lotId).tallies.whole.fruit).toBe(3);
  });

  it('follows a tray into another lot', async () => {
    const { bench, desk, lotId, tray } = await shared();
    const otherId = newLot(bench, 'L-2');
    bench.db.prepare('UPDATE captures SET lot_id = ? WHERE id = ?').run(otherId, tray.id);
    await expectRefused(bench, desk, 'tray-elsewhere');
    expect(await take(desk, await archiveOf(bench, [otherId, lotId]))).toMatchObject([
      { outcome: 'added' },
      { outcome: 'updated' },
    ]);
    expect(travelling(desk)).toEqual(travelling(bench));
  });

  it('shows a fruit that both changed, and takes the rest only when asked', async () => {
    const { bench, desk, lotId, fruit } = await shared();
    giveNote(bench, fruit[1], 1);
    giveNote(desk, fruit[1], 2);
    await addTray(bench, lotId, { count: 2 });
    expect((await expectRefused(bench, desk, 'fruit')).conflicts).toMatchObject([
      { about: { position: 2 }, differences: [{ field: 'given_note', here: '2', there: '1' }] },
    ]);
    const file = await archiveOf(bench);
    expect(lyco(['import', 'archive', file], desk.dataDir)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('2 here, 1 in the file'),
    });
    expect(await take(desk, file, { keepOurs: true })).toMatchObject([{ outcome: 'updated', newFruit: 2 }]);
    expect(await take(desk, file)).toMatchObject([{ outcome: 'older' }]);
    expect(getFruit(desk, fruit[1]).givenNote).toBe(2);
  });

  it('does not change a lot that is signed here, nor bring a signature over other records', async () => {
    const { bench, desk, lotId } = await shared();
    await signLot(desk, lotId, QA);
    await addTray(bench, lotId, { count: 1 });
    await expectRefused(bench, desk, 'signed-here', { keepOurs: true });
    await expectRefused(desk, bench, 'signed-there', { keepOurs: true });
    reopenLot(desk, lotId, 'QA 1', 'One more tray');
    expect(await send(bench, desk)).toMatchObject({ outcome: 'updated', newFruit: 1 });
    await signLot(bench, lotId, QA);
    await expectRefused(bench, desk, 'signed-twice');
  });

  it('reopens a signed lot only with leave, once there is a PIN', async () => {
    const { bench, desk, lotId } = await shared();
    await signLot(desk, lotId, QA);
    await send(desk, bench);
    await savePin(bench, { name: 'QA 1', pin: '2468' }, null);
    reopenLot(desk, lotId, 'QA 1', 'A dispute');
    await expectRefused(desk, bench, 'reopened');
    expect(lyco(['import', 'archive', await archiveOf(desk), '--reopen'], bench.dataDir).stderr).toContain(
      'PIN of QA 1 is needed',
    );
    await send(desk, bench, { reopen: true });
    expect(getLot(bench, lotId).signedRevision).toBeNull();
  });

  it('does not mix specifications, or take an altered history', async () => {
    const { bench, desk, lotId } = await shared();
    setLotDetails(bench, lotId, { grower: 'Farm 1' }, { by: null });
    await send(bench, desk);
    desk.db.prepare('UPDATE captures SET specification_id = ?').run(saveSpecification(desk, 'Roma', SPECIFICATION).id);
    await addTray(bench, lotId, { count: 1 });
    await expectRefused(bench, desk, 'two-specifications');
    bench.db.exec("UPDATE lot_events SET made_by = 'QA 2'");
    await expectRefused(bench, desk, 'altered', { keepOurs: true });
  });
});

describe('the same code from two benches', () => {
  it('is a conflict until one is renamed', async () => {
    const { desk, lotId } = await shared();
    const second = newStation();
    await addTray(second, newLot(second, 'L-1', 'Roma'), { count: 1 });
    await expectRefused(second, desk, 'same-code', { keepOurs: true });
    setLotDetails(desk, lotId, { code: 'L-1 A' }, { by: 'QA 1' });
    expect(await send(second, desk)).toMatchObject({ outcome: 'added' });
  });

  it('takes the place of an empty lot from a list, and keeps what that knew', async () => {
    const { bench, lotId } = await shared();
    const [desk, other] = [newStation(), newStation()];
    await importList(desk, Buffer.from('Lot,Grower,studyDbId\nL-1,Farm 1,9\n'), listOptionsSchema.parse({}));
    changeSettings(desk, { lotId: newLot(desk, 'L-1') });
    await send(bench, desk);
    expect(getLot(desk, readSettings(desk).lotId)).toMatchObject({
      id: lotId,
      variety: 'Roma',
      grower: 'Farm 1',
      externalIds: { studyDbId: '9' },
    });
    expect(await send(bench, desk)).toMatchObject({ outcome: 'older' });
    newLot(other, 'L-1', 'Plum');
    await expectRefused(bench, other, 'same-code');
  });
});

describe('a bad archive', async () => {
  const { first, lotId } = await shared();
  const files = await unzip(readFileSync(first));
  const [lotName, photoName] = Object.keys(files);
  const home = scratchFolder();
  const [file, desk] = [path.join(home, 'lots.lyco'), newStation()];
  const empty = contentsOf(desk);
  const takeBytes = (bytes, into = desk) => {
    writeFileSync(file, bytes);
    return take(into, file);
  };
  /** With the manifest's hash made to fit, so that the change reaches the checks behind it. */
  const edited = (change, changeManifest = {}) => {
    const lot = JSON.parse(String(files[lotName]));
    change(lot.tables);
    const lots = [{ id: lotId, code: 'L-1', sha256: sha256Of(JSON.stringify(lot)) }];
    const manifest = { ...JSON.parse(String(files['manifest.json'])), lots, ...changeManifest };
    return zip({ ...files, [lotName]: JSON.stringify(lot), 'manifest.json': JSON.stringify(manifest) });
  };
  const renamed = async (to) =>
    Buffer.from(
      (await zip({ ...files, ['x'.repeat(to.length)]: 'x' })).toString('latin1').replaceAll('x'.repeat(to.length), to),
      'latin1',
    );

  it.each([
    ['is cut short', () => readFileSync(first).subarray(0, -50), 'not a whole Lyco lot archive'],
    ['is another zip', () => zip({ 'a.txt': 'a' }), 'it has no manifest.json'],
    [
      'lacks a photo',
      () => zip({ [lotName]: files[lotName], 'manifest.json': files['manifest.json'] }),
      'it has no photos/',
    ],
    ['has an altered photo', () => zip({ ...files, [photoName]: 'other' }), 'has changed since it was written'],
    [
      'has altered records',
      () => zip({ ...files, [lotName]: `${files[lotName]} ` }),
      'has changed since it was written',
    ],
    ['is from a newer Lyco', () => edited(() => {}, { schema: 999 }), 'newer Lyco'],
    ['names a file outside it', () => renamed('../../outside.txt'), 'invalid relative path'],
    [
      'names a path as a photo',
      () => edited(({ captures }) => Object.assign(captures[0], { photo_sha256: '../../outside.txt' })),
      'not a whole',
    ],
    [
      'has SQL for a column',
      () => edited(({ lots }) => Object.assign(lots[0], { 'id") --': 1 })),
      'unknown table or column',
    ],
    [
      'has a fruit that cannot be shown',
      () => edited(({ fruit }) => Object.assign(fruit[0], { measurements: '{}' })),
      'measurements',
    ],
    ['would unzip too large', () => edited(() => {}).then((bytes) => claimingSize(bytes, 4e9)), 'over its limit'],
  ])('that %s is refused, and nothing is written', async (_, bytes, cause) => {
    await expect(takeBytes(await bytes())).rejects.toThrow(cause);
    expect([contentsOf(desk), readdirSync(home)]).toEqual([empty, ['lots.lyco']]);
  });

  it('past the limit is refused unread', async () => {
    truncateSync(file, LIMITS.archiveBytes + 1);
    await expect(take(desk, file).finally(() => rmSync(file))).rejects.toThrow('at most 50 GB');
  });

  it('cannot write to a station’s own tables', async () => {
    const into = newStation();
    await takeBytes(await edited((tables) => Object.assign(tables, { pins: [{ name: 'QA 9', hash: 'x' }] })), into);
    expect(contentsOf(into, ['pins']).rows.pins).toEqual([]);
  });

  it('never crashes the reader, or leaves a lot that cannot be exported', async () => {
    const whole = readFileSync(first);
    const nearEnds = fc.oneof(
      fc.nat(300),
      fc.nat(700).map((back) => whole.length - 1 - back),
    );
    const spoilt = fc.tuple(nearEnds, fc.nat(255)).map(
      ([at, byte]) =>
        async () =>
          Buffer.from(whole).fill(byte, at, at + 1),
    );
    const values = fc.constantFrom(
      null,
      '',
      '{}',
      '[]',
      'null',
      '"a"',
      -1,
      1e300,
      0.5,
      '../x',
      { base64: 'AAAA' },
      [],
      undefined,
    );
    const tables = fc.constantFrom('lots', 'captures', 'fruit', 'grades', 'fruit_pictures');
    const misvalued = fc.tuple(tables, fc.nat(), values).map(
      ([table, column, value]) =>
        () =>
          edited(({ [table]: [row] }) =>
            Object.assign(row, { [Object.keys(row)[column % Object.keys(row).length]]: value }),
          ),
    );
    let into = newStation();
    const survives = async (make) => {
      const outcome = await takeBytes(await make(), into).catch((error) => error);
      if (outcome instanceof Error)
        return void expect(outcome.code).toBeOneOf(['bad-archive', 'too-large', 'newer-database']);
      for (const kind of ['lots', 'brapi']) await exportFile(into, { kind, lotIds: [lotId] });
      into.db.close();
      into = newStation();
    };
    await fc.assert(fc.asyncProperty(fc.oneof(spoilt, misvalued), survives), { seed: 1, numRuns: 120 });
  });
});
