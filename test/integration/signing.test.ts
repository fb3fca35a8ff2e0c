import { createPublicKey, verify } from 'node:crypto';
import {
  appendFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { translateMessage } from '@/contract/locales/translate-message';
import { markExpired } from '@/main/engine/exchange/expired-photos';
import { lotReport } from '@/main/engine/reports/report';
import { giveNote, takeOutCapture } from '@/main/engine/services/desk/corrections';
import { lotRecord } from '@/main/engine/services/desk/lot-record';
import { regrade } from '@/main/engine/services/desk/regrade';
import { sha256Of } from '@/main/engine/sha256';
import { reopenLot, signLot } from '@/main/engine/signing/sign';
import { verifyLot } from '@/main/engine/signing/verify';
import { saveCalibration } from '@/main/engine/store/calibrations';
import { setLotDetails } from '@/main/engine/store/lots';
import { savePin } from '@/main/engine/store/pins';
import { saveSpecification } from '@/main/engine/store/specifications';
import { openStore } from '@/main/engine/store/store';
import { deskStation, LENIENT, QA } from '../support/desk';
import { lyco, scratchFolder } from '../support/lyco';

const SIGNER = { by: 'QA 1', remark: '' };
const html = async (store, id, more = {}) =>
  String(await lotReport(store, { id, language: 'en', format: 'html', ...more }));

async function signedStation() {
  const station = deskStation();
  const { store } = station;
  const { id: calibrationId } = saveCalibration(store, 'Bench', { width: 1280, height: 720, marks: [], matViews: [] });
  const lot = await station.addLot('A', [0, 1], { calibrationId });
  giveNote(store, lot.fruit[0].id, 2, QA);
  await signLot(store, lot.lotId, SIGNER);
  return { ...station, ...lot, firstPhoto: store.photos.fileOf(sha256Of(station.photoOf(0))) };
}

/** As someone with a database editor would. */
function edit({ db }, sql) {
  db.exec(`PRAGMA foreign_keys = OFF; DROP TRIGGER change_lot;
    CREATE TRIGGER change_lot INSTEAD OF INSERT ON changing_lot BEGIN SELECT 1; END; ${sql}`);
}

describe('a signed lot', () => {
  it('is frozen for every writer until it is reopened', async () => {
    const { store, lotId, fruit, addTray, addLot } = await signedStation();
    const [other] = (await addLot('B', [2])).fruit;
    await expect(addTray(lotId, 2)).rejects.toThrow('is signed');
    await expect(regrade(store, { lotId, forest: 'default' }, QA)).rejects.toThrow('is signed');
    await expect(signLot(store, lotId, SIGNER)).rejects.toThrow('is signed');
    for (const change of [
      () => giveNote(store, fruit[1].id, 1, QA),
      () => takeOutCapture(store, fruit[1].captureId, true, QA),
      () => setLotDetails(store, lotId, { grower: 'Another' }, QA),
      () => store.db.prepare('UPDATE captures SET lot_id = ? WHERE id = ?').run(lotId, other.captureId),
      () => store.db.prepare("UPDATE fruit SET defect = 'crack' WHERE id = ?").run(fruit[1].id),
    ])
      expect(change).toThrow('is signed');
    setLotDetails(store, lotId, { externalIds: { plotId: '7' } }, QA);
    expect(await verifyLot(store, lotId)).toMatchObject({ state: 'intact', photos: 2, keys: [{ standing: 'own' }] });

    reopenLot(store, lotId, 'QA 1', 'One more tray');
    await addTray(lotId, 2);
    expect(await signLot(store, lotId, SIGNER)).toMatchObject({ number: 2, fruit: 36 });
    expect(await verifyLot(store, lotId)).toMatchObject({ state: 'intact', revisions: 2, photos: 3 });
  });

  it('is not signed if it changed after QA looked, is empty, or holds a damaged photo', async () => {
    const { store, addLot, addTray, photoOf } = deskStation();
    const { lotId } = await addLot('A', []);
    await expect(signLot(store, lotId, SIGNER)).rejects.toThrow('no fruit');
    await addTray(lotId, 0);
    const { state } = await lotRecord(store, lotId);
    const [added] = await addTray(lotId, 1);
    await expect(signLot(store, lotId, { ...SIGNER, state })).rejects.toMatchObject({ code: 'lot-changed' });
    const signing = signLot(store, lotId, SIGNER);
    giveNote(store, added.id, 1, QA);
    await expect(signing).rejects.toMatchObject({ code: 'lot-changed' });
    appendFileSync(store.photos.fileOf(sha256Of(photoOf(0))), '.');
    await expect(signLot(store, lotId, SIGNER)).rejects.toThrow('has been altered');
  });

  it('can be signed after a frame has expired, and says so', async () => {
    const { store, addLot, photoOf } = deskStation();
    const { lotId } = await addLot('A');
    rmSync(store.photos.fileOf(sha256Of(photoOf(0))));
    expect((await verifyLot(store, lotId)).problems.join()).toContain('did not expire');
    markExpired(store, [sha256Of(photoOf(0))]);
    expect((await verifyLot(store, lotId)).state).toBe('unsigned');
    await signLot(store, lotId, SIGNER);
    expect(await html(store, lotId)).toContain('1 signed and kept. 1 had expired');
    expect(await verifyLot(store, lotId)).toMatchObject({ state: 'intact', photos: 1 });
  });

  it('gives back the same report and evidence after later changes and expiry', async () => {
    const { store, lotId, fruit, addLot, clock, photoOf } = await signedStation();
    const before = await html(store, lotId);
    clock.ms += 200 * 86_400_000;
    reopenLot(store, lotId, 'QA 2', 'The grower disputes it');
    giveNote(store, fruit[1].id, 5, QA);
    const strict = saveSpecification(store, 'V1', { ...LENIENT, name: 'Strict', maxDiameterMm: 35 });
    await regrade(store, { lotId, specificationId: strict.id }, QA);
    store.db
      .prepare('UPDATE captures SET lot_id = ? WHERE id = ?')
      .run((await addLot('B', [2])).lotId, fruit[0].captureId);
    expect(await html(store, lotId)).toMatch(/DRAFT.*Strict/s);
    expect(lyco(['disk', 'expire', '--after', '30', '--without-backup'], store.dataDir).status).toBe(0);
    expect([0, 1, 2].map((tray) => store.photos.has(sha256Of(photoOf(tray))))).toEqual([true, true, false]);
    expect(await html(store, lotId, { revision: 1 })).toBe(before);
    expect((await verifyLot(store, lotId)).changedSinceReopening).toBeGreaterThan(24);

    const folder = path.join(scratchFolder(), 'evidence');
    expect(lyco(['evidence', 'A', folder], store.dataDir).status).toBe(0);
    const read = (name) => readFileSync(path.join(folder, name));
    expect(
      verify(null, read('statement.json'), createPublicKey(read('station-key.pub.pem')), read('statement.sig')),
    ).toBe(true);
    expect(JSON.parse(read('statement.json'))).toMatchObject({
      recordsSha256: sha256Of(read('records.json')),
      reportSha256: { en: sha256Of(read('report.en.html')) },
    });
    const { photos, tables } = JSON.parse(read('records.json'));
    expect(photos.map((sha256) => sha256Of(read(`${sha256}.jpeg`)))).toEqual(photos);
    expect([photos.length, JSON.parse(tables.specifications[0].body), tables.calibrations.length]).toEqual([
      2,
      LENIENT,
      1,
    ]);
  });
});

describe('verify', () => {
  it.each([
    ['a grade', 'UPDATE grades SET given_note = 4', 'grades was changed after signing, in given_note'],
    [
      'a measurement',
      "UPDATE fruit SET measurements = json_set(measurements, '$.size.value.diameterMm', 50)",
      'in measurements',
    ],
    ['a thumbnail', "UPDATE fruit_pictures SET thumbnail = x'00'", 'in thumbnail'],
    ['the grower', "UPDATE lots SET grower = 'Another'", 'in grower'],
    ['the specification', "UPDATE specifications SET body = json_set(body, '$.sampleSize', 1)", 'of specifications'],
    ['the calibration', "UPDATE calibrations SET body = '{}'", 'of calibrations'],
    ['a deleted fruit', 'DELETE FROM fruit WHERE position = 3', 'was removed from fruit'],
    ['a deleted correction', 'DELETE FROM corrections', 'was removed from corrections'],
    [
      'an added event',
      "INSERT INTO lot_events SELECT 'e', id, 'details', created_at, NULL, NULL, '{}' FROM lots",
      'was added',
    ],
    ['the signer', "UPDATE revisions SET statement = json_set(statement, '$.by', 'QA 2')", 'does not hold'],
    ['the key', "UPDATE revisions SET public_key = 'none'", 'does not hold'],
    ['the kept report', 'UPDATE revisions SET body = substr(body, 1, 999)', 'kept in revision 1 have been altered'],
    [
      'a copied signature',
      'INSERT INTO reopenings SELECT id, statement, signature, public_key FROM revisions',
      'The reopening',
    ],
  ])('detects %s', async (_what, sql, problem) => {
    const { store, lotId } = await signedStation();
    edit(store, sql);
    const { state, problems } = await verifyLot(store, lotId);
    expect([state, problems.join()]).toEqual(['altered', expect.stringContaining(problem)]);
    expect(problems.filter((each) => translateMessage(each, 'zh-TW') === each)).toEqual([]);
  });

  it('detects a dropped revision, and an altered or missing photo', async () => {
    const { store, lotId, firstPhoto } = await signedStation();
    reopenLot(store, lotId, 'QA 1', 'Again');
    await signLot(store, lotId, SIGNER);
    appendFileSync(firstPhoto, '.');
    expect(lyco(['verify'], store.dataDir)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('has been altered'),
    });
    rmSync(firstPhoto);
    edit(store, 'DELETE FROM revisions WHERE number = 1');
    expect((await verifyLot(store, lotId)).problems).toEqual([
      'The revision before 2 is missing or altered.',
      expect.stringContaining('is signed evidence, and is missing'),
    ]);
  });

  it('holds when a later Lyco adds a column', async () => {
    const { store, lotId } = await signedStation();
    store.db.exec('ALTER TABLE fruit ADD COLUMN later INTEGER DEFAULT 1');
    expect((await verifyLot(store, lotId)).state).toBe('intact');
  });

  it('holds on another station, which must first come to know the key', async () => {
    const { store, lotId } = await signedStation();
    const [archive, desk] = [path.join(scratchFolder(), 'a.lyco'), deskStation()];
    await desk.addLot('Its own');
    expect(lyco(['export', 'archive', 'A', '--out', archive], store.dataDir).status).toBe(0);
    expect(lyco(['import', 'archive', archive], desk.store.dataDir)).toMatchObject({ status: 0 });
    const { state, keys } = await verifyLot(desk.store, lotId);
    expect([state, lyco(['verify', 'A'], desk.store.dataDir).status]).toEqual(['unknown-key', 1]);
    expect(lyco(['key'], store.dataDir).stdout).toContain(`${keys[0].fingerprint}  own`);
    lyco(['key', 'trust', keys[0].fingerprint.toUpperCase(), 'Bench 1', '--qa', 'QA 2'], desk.store.dataDir);
    expect(lyco(['verify', 'A'], desk.store.dataDir)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('“Bench 1”'),
    });
    expect(await html(desk.store, lotId)).toBe(await html(store, lotId));
  });

  it('holds on a new machine that has the data but not the private key', async () => {
    const { store, lotId } = await signedStation();
    const keyFile = path.join(store.dataDir, 'station-key.pem');
    if (process.platform !== 'win32') expect(statSync(keyFile).mode & 0o777).toBe(0o600);
    store.db.close();
    const folder = scratchFolder();
    cpSync(store.dataDir, folder, { recursive: true, filter: (file) => file !== keyFile });
    const restored = openStore(folder);
    reopenLot(restored, lotId, 'QA 1', 'On the new machine');
    expect(await verifyLot(restored, lotId)).toMatchObject({
      state: 'intact',
      keys: [{ standing: 'known' }, { standing: 'own' }],
    });
    writeFileSync(path.join(folder, 'station-key.pem'), 'damaged');
    await expect(signLot(restored, lotId, SIGNER)).rejects.toMatchObject({ code: 'bad-key' });
    expect((await verifyLot(restored, lotId)).state).toBe('intact');
  });
});

describe('a report', () => {
  it('is whole in itself, in either language, and users’ text stays text', async () => {
    const { store, addLot } = deskStation();
    const awkward = '</style><script>x</script>"$&\\';
    const { lotId } = await addLot(awkward);
    await signLot(store, lotId, { by: awkward, remark: awkward });
    for (const [language, verdict] of [
      ['en', 'Pass'],
      ['zh-TW', '合格'],
    ]) {
      const page = await html(store, lotId, { language });
      expect(page).toContain(`<strong>${verdict}</strong>`);
      expect(page).toContain('&lt;script&gt;');
      expect(page).not.toMatch(/<script|(href="|src="|url\()(?!data:)|undefined|NaN\b(?![\w+/])|{{/);
      expect(page.match(/<\/style>/g)).toHaveLength(2);
      expect(page.includes('font-family:Noto Sans TC')).toBe(true);
    }
  });

  it.skipIf(!process.env.LYCO_CHROMIUM)('is printed as a PDF by the command, which overwrites nothing', async () => {
    const { store, addLot } = deskStation();
    await addLot('A');
    // Vitest empties style sheets, so only the built command signs a report as it is laid out.
    lyco(['sign', 'A', '--qa', 'QA 1'], store.dataDir);
    const file = path.join(scratchFolder(), 'A.pdf');
    expect(lyco(['report', 'A', file], store.dataDir).stdout).toContain('revision 1');
    expect(readFileSync(file, 'latin1').match(/\/Type \/Page\b/g).length).toBeOneOf([2, 3, 4]);
    expect(lyco(['report', 'A', file], store.dataDir).stderr).toContain('--force');
  });
});

it('QA’s work can be done by commands, and signing asks for the PIN', async () => {
  const { store, addLot } = deskStation();
  await addLot('A');
  const run = (line, ...more) => {
    const { stdout, stderr, status } = lyco([...line.split(' '), ...more], store.dataDir);
    return status ? `refused: ${stderr}` : stdout;
  };
  expect(run('lot correct A 1.2 --note 1 --reason Dimple')).toContain('Say who does this');
  expect(run('lot correct A 1.2 --note 1 --defect crack --reason Dimple --qa QA')).toMatch(/– → 1.*– → Crack/s);
  expect(run('spec set V1 --max-mm 35 --tolerances size=5')).toContain('Size 5%');
  expect(run('spec set V1 --min-mm 63,5')).toContain('“63,5” is no number');
  expect(run('lot regrade A --spec')).toContain('→ Fail');
  expect(run('lot regrade A --spec --apply --reason Contract --qa QA')).toContain('fruit changed');
  expect(JSON.parse(run('lots --verdict fail --json')).items).toMatchObject([{ code: 'A', fruit: 24 }]);

  const file = path.join(scratchFolder(), 'spec.json');
  writeFileSync(file, `\uFEFF${run('spec show V1 --spec-version 1 --json')}`);
  run('spec set V2 --file', file);
  expect(JSON.parse(run('spec show V2 --json'))).toEqual(LENIENT);

  const sample = path.join(scratchFolder(), 'sample');
  run('rescore start A --count 5 --qa QA --out', sample);
  expect(readdirSync(sample)).toHaveLength(5);
  expect(run('rescore enter A 1:3:ripe 2:4:ripe 3:-:unripe 4:5:- 5:1:half-ripe --qa QA')).toContain('Weighted kappa');
  expect(run('lot show A')).toMatch(/Lot A: Fail.*Does not conform.*scored 5 fruit blind/s);
  expect(run('verify A')).toBe('refused: ');

  await savePin(store, { name: 'QA 1', pin: '2468' }, null);
  expect(run('sign A')).toContain('The PIN of QA 1 is needed');
  expect(existsSync(path.join(store.dataDir, 'station-key.pem'))).toBe(false);
});
