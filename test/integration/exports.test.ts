import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import Papa from 'papaparse';
import readWorkbook from 'read-excel-file/node';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { listOptionsSchema } from '@/contract/lot-lists';
import { TRAIT_IDS, TRAITS } from '@/core/grading/traits';
import { readVariables, saveVariables } from '@/main/engine/exchange/exports/variables';
import { writeXlsx } from '@/main/engine/exchange/exports/xlsx';
import { importList } from '@/main/engine/exchange/lists/import-list';
import { getCapture, setCaptureUndone } from '@/main/engine/store/captures';
import { saveCorrected } from '@/main/engine/store/fruit';
import { findLot } from '@/main/engine/store/lots';
import { saveSpecification } from '@/main/engine/store/specifications';
import { lyco, scratchFolder } from '../support/lyco';
import { addTray, exportFile, newLot, newStation, SPECIFICATION } from '../support/stocked';
import { unzip } from '../support/zips';

const CODES = ['00123', '1E5', '番茄-7'];
const FORMULA = '=HYPERLINK("x";"<b>&_x0041_")';

const store = newStation();
saveSpecification(store, '小蜜', SPECIFICATION);
const fieldRows = CODES.map((code, i) => `小蜜,${70 + i},"${FORMULA.replaceAll('"', '""')}",${code}`);
const field = ['seed_name,observationUnitDbId,grower,plot_id', ...fieldRows].join('\n');
await importList(store, Buffer.from(field), listOptionsSchema.parse({}));
const lotIds = CODES.map((code) => findLot(store, code, false).id);
for (const id of lotIds.slice(1)) await addTray(store, id, { count: 2 });

// The first lot has 30 fruit that count, among 34 whole ones that were seen, and 3 cut halves.
const [plot] = lotIds;
const trays = [await addTray(store, plot), await addTray(store, plot), await addTray(store, plot, { count: 9 })];
store.db.prepare("UPDATE captures SET other_fruit = '[[5, 5, 40, 40]]' WHERE id = ?").run(trays[2].id);
const [removed, replaced, cutOff, corrected] = trays[0].fruits;
saveCorrected(store, { kind: 'remove', by: 'QA 1' }, { ...removed, leftOut: 'removed' });
saveCorrected(store, { kind: 'remove', by: null }, { ...replaced, leftOut: 'replaced' });
saveCorrected(
  store,
  { kind: 'flip', by: null },
  { ...cutOff, cutOff: true, shape: { reason: 'cut-off' }, blossomEnd: null },
);
const givenNote = corrected.blossomEnd.note === 1 ? 2 : 1;
saveCorrected(store, { kind: 'note', by: 'QA 1' }, { ...corrected, givenNote });
setCaptureUndone(store, (await addTray(store, plot, { count: 1 })).id, true);
await addTray(store, plot, { presentation: 'cut', count: 3 });
const counted = trays.flatMap(({ fruits }) => fruits).slice(3);

async function csvOf(request) {
  const { file } = await exportFile(store, { type: 'csv', ...request });
  return Papa.parse(readFileSync(file, 'utf8'), { header: true, skipEmptyLines: true }).data;
}

async function sheetsOf(request) {
  const sheets = await readWorkbook((await exportFile(store, request)).file);
  const byHeader = ([header, ...rows]) =>
    rows.map((row) => Object.fromEntries(header.map((name, i) => [name, row[i]])));
  return Object.fromEntries(sheets.map(({ sheet, data }) => [sheet, byHeader(data)]));
}

describe('tables', () => {
  it('give back, by header, the ids of a list with shuffled columns', async () => {
    const expected = CODES.map((code, i) => ({ plot_id: code, observationUnitDbId: String(70 + i) }));
    const whole = (rows, column) => rows.filter((row) => row[column] === 'whole');
    expect(whole(await csvOf({ kind: 'lots' }), 'presentation')).toMatchObject(
      expected.map((row) => ({ ...row, lot: row.plot_id, variety: '小蜜' })),
    );
    expect(whole((await sheetsOf({ kind: 'lots' })).Lots, 'Presented as')).toMatchObject(
      expected.map((row) => ({ ...row, Lot: row.plot_id })),
    );
  });

  it('keep ids as text in CSV for Excel, which Lyco reads back', async () => {
    const { file } = await exportFile(store, {
      kind: 'lots',
      type: 'excel-csv',
      lotIds: lotIds.slice(1),
      language: 'zh-TW',
    });
    expect(readFileSync(file, 'utf8')).toMatch(/^\uFEFF批次,品種.*\r\n"=""1E5""",小蜜/);
    const { lots } = await importList(newStation(), readFileSync(file), listOptionsSchema.parse({}));
    expect(lots).toMatchObject([{ code: '1E5', grower: FORMULA }, { code: '番茄-7' }]);
  });

  it('never hold a formula of a user’s', async () => {
    for (const request of [{ kind: 'fruit' }, { kind: 'field-book' }, { kind: 'field-book-table' }]) {
      expect((await csvOf(request))[0].grower).toBe(`'${FORMULA}`);
    }
    const sheet = String(
      (await unzip(readFileSync((await exportFile(store, { kind: 'fruit' })).file)))['xl/worksheets/sheet1.xml'],
    );
    expect(sheet).toContain(
      't="inlineStr"><is><t>=HYPERLINK(&quot;x&quot;;&quot;&lt;b&gt;&amp;_x005f_x0041_&quot;)</t>',
    );
    expect(sheet).not.toContain('<f>');
  });

  it('hold only counted fruit, with a person’s note in place of the forest’s', async () => {
    const rows = (await csvOf({ kind: 'fruit', lotIds: [plot], descriptors: true })).filter(
      (row) => row.presentation === 'whole',
    );
    expect(rows.map((row) => row.fruitId)).toEqual(counted.map(({ id }) => id));
    expect(rows.map((row) => row.diameterMm)).toEqual(
      counted.map(({ size }) => String(Number(size.value.diameterMm.toFixed(1)))),
    );
    expect(rows[0]).toMatchObject({
      note: `${givenNote}`,
      machineNote: `${corrected.blossomEnd.note}`,
      corrections: '1',
      weighedG: '',
    });
    expect(rows[0]).toMatchObject({ forestTaught: 'false', colourCalibrated: 'false' });
    expect(Object.values(rows[0]).at(-1)).toMatch(/^-?\d/);
  });

  it('state n and each statistic, for whole and cut fruit apart', async () => {
    const [whole, cut] = await csvOf({ kind: 'lots', lotIds: [plot] });
    const sizes = counted.map(({ size }) => size.value.diameterMm);
    const mean = sizes.reduce((a, b) => a + b) / 30;
    expect(whole).toMatchObject({
      n: '30',
      diameterMm_n: '30',
      weighedG_n: '0',
      weighedG_mean: '',
      leftOut_n: '3',
      uncalibrated_n: '30',
    });
    expect(Number(whole.diameterMm_mean)).toBeCloseTo(mean, 1);
    expect(Number(whole.diameterMm_sd)).toBeCloseTo(
      Math.sqrt(sizes.reduce((sum, x) => sum + (x - mean) ** 2, 0) / 29),
      1,
    );
    expect(Number(whole.accepted_n) + Number(whole.rejected_n) + Number(whole.notMeasurable_n)).toBe(30);
    expect(cut).toMatchObject({ presentation: 'cut', n: '3', leftOut_n: '' });
  });

  it('have units and cautions in a workbook, in either language', async () => {
    const { 果實, 說明 } = await sheetsOf({ kind: 'fruit', lotIds: [plot], language: 'zh-TW' });
    expect(果實).toHaveLength(33);
    expect(Object.keys(果實[0]).filter((name) => name.endsWith('(mm²)'))).toHaveLength(1);
    expect(JSON.stringify(說明)).toMatch(/尚未學習育種者標註.*33 顆果實的色彩未校正.*3 顆果實因已移除/);
  });

  it('go on in a second sheet when the first is full', async () => {
    const batches = [[[1], [2]], [], [[3], [4], [5], [6]]];
    const sheets = await readWorkbook(await buffer(writeXlsx([{ name: 'Fruit', header: ['n'], batches }], 4)));
    expect(sheets.map(({ sheet, data }) => [sheet, data.flat().join()])).toEqual([
      ['Fruit', 'n,1,2,3'],
      ['Fruit 2', 'n,4,5,6'],
    ]);
  });
});

describe('exports for breeding databases', () => {
  it('give Field Book 30 values of a trait from one plot, and n beside each mean', async () => {
    const rows = await csvOf({ kind: 'field-book', lotIds: [plot] });
    const ofTrait = (name) => rows.filter(({ trait }) => trait === name);
    expect(Object.keys(rows[0]).join()).toMatch(
      /^seed_name,observationUnitDbId,plot_id,.*,trait,value,timestamp,person,location,number,/,
    );
    expect(ofTrait('diameterMm').map(({ number }) => Number(number))).toEqual(counted.map((_, i) => i + 1));
    expect(rows[0].timestamp).toMatch(/^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{3}[+-]\d\d:\d\d$/);
    expect(['hue', 'blossomScore', 'note', 'diameterMm'].map((name) => ofTrait(name)[0].lyco_caution)).toEqual([
      'colour uncalibrated',
      'shape forest untaught',
      '',
      '',
    ]);
    expect(await csvOf({ kind: 'field-book-table', lotIds: [plot] })).toMatchObject([
      { plot_id: '00123', diameterMm_n: '30' },
    ]);
    const declared = (await csvOf({ kind: 'field-book-traits' })).map(({ trait }) => trait);
    expect(rows.filter(({ trait }) => !declared.includes(trait))).toEqual([]);
  });

  it('give Breedbase only named variables, each with every repeat in its timestamp’s form', async () => {
    const [row] = (await sheetsOf({ kind: 'breedbase', lotIds: [plot] })).Phenotypes;
    expect(Object.keys(row).join()).toMatch(/^observationunit_name(,[^,|]+\|SP:\d{7})+,notes$/);
    expect(row['fruit shape index external 1|SP:0000040']).toMatch(
      /^([\d.]+,\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\+0000(\||$)){30}$/,
    );
    expect(row).toMatchObject({ observationunit_name: '00123', notes: 'Lyco: colour uncalibrated' });
    const variables = readVariables(store);
    expect(TRAIT_IDS.filter((id) => variables[id].name.split('|')[1] !== TRAITS[id].ontology)).toEqual([]);
  });

  it('give BrAPI strings, and only the DbIds that were given', async () => {
    saveVariables(store, { diameterMm: { name: 'Diameter', dbId: '901' } });
    expect(() => saveVariables(store, { lengthMm: { name: 'Diameter', dbId: '' } })).toThrow('Two traits cannot both');
    const read = async (request) =>
      JSON.parse(readFileSync((await exportFile(store, { kind: 'brapi', lotIds: [plot], ...request })).file, 'utf8'));
    const all = await read();
    const diameters = all.filter((each) => each.observationVariableDbId);
    expect(diameters.map((each) => each.externalReferences[0].referenceId)).toEqual(counted.map(({ id }) => id));
    expect(diameters[0]).toMatchObject({
      observationUnitDbId: '70',
      observationUnitName: '00123',
      observationVariableDbId: '901',
      collector: 'Operator 1',
    });
    expect(all.filter((each) => typeof each.value !== 'string' || 'studyDbId' in each)).toEqual([]);

    const ofHalves = (await read({ presentation: 'cut' })).map((each) => each.observationVariableName);
    expect(ofHalves).toContain('Diameter');
    expect(ofHalves.filter((name) => /epicarp|hue|ripeness/.test(name))).toEqual([]);
    await expect(read({ presentation: 'cut', lotIds: [lotIds[1]] })).rejects.toThrow('no cut halves');
    saveVariables(store, { diameterMm: { name: '', dbId: '' } });
  });
});

describe('a COCO set', () => {
  const cocoOf = async (from, ids) => {
    const { file, summary } = await exportFile(from, { kind: 'coco', lotIds: ids });
    const files = await unzip(readFileSync(file));
    return { files, summary, ...JSON.parse(String(files['annotations.json'])) };
  };

  it('drops what is no fruit, marks fruit counted elsewhere as crowds, and carries corrections', async () => {
    const { files, images, annotations, info } = await cocoOf(store, [plot]);
    const byFruit = Object.fromEntries(annotations.map((each) => [each.attributes.fruit_id, each]));
    expect([images.length, annotations.length, annotations.filter(({ iscrowd }) => iscrowd).length]).toEqual([
      4, 36, 2,
    ]);
    expect(byFruit[removed.id]).toBeUndefined();
    expect(byFruit[cutOff.id].attributes.cut_off).toBe(true);
    expect(byFruit[corrected.id].attributes).toMatchObject({ note: givenNote, note_by: 'person' });
    expect(byFruit[corrected.id].bbox).toEqual(corrected.box.map((value) => expect.closeTo(value, 0)));
    expect(files[images[0].file_name].equals(await store.photos.read(getCapture(store, trays[0].id).photoSha256))).toBe(
      true,
    );
    expect(info.remarks.join()).toContain('no breeder’s labels');
  });

  it('turns a photo upright as its outlines are, and leaves out one that has expired', async () => {
    const other = newStation();
    const lotId = newLot(other, 'A');
    const upright = await store.photos.read(getCapture(store, trays[0].id).photoSha256);
    await addTray(other, lotId, {
      photo: await sharp(upright).rotate(-90).withMetadata({ orientation: 6 }).jpeg().toBuffer(),
    });
    rmSync(other.photos.fileOf(getCapture(other, (await addTray(other, lotId)).id).photoSha256));
    const { files, images, annotations, summary } = await cocoOf(other, [lotId]);
    expect([images.length, annotations.length, summary.expiredPhotos]).toEqual([1, 12, 1]);
    const { width, height, orientation } = await sharp(files[images[0].file_name]).metadata();
    expect([width, height, orientation]).toEqual([images[0].width, images[0].height, undefined]);
  });
});

describe('lyco export', () => {
  it('names its file safely, says what to beware of, and replaces nothing unasked', async () => {
    const folder = scratchFolder();
    await addTray(store, newLot(store, '../a/b:c'), { count: 1 });
    expect(lyco(['export', 'fruit', '../a/b:c', '-o', folder], store.dataDir).stderr).toMatch(
      /Fruit: 1\..*no breeder’s labels.*uncalibrated/s,
    );
    expect(readdirSync(folder)).toEqual(['_._a_b_c-fruit.xlsx']);
    writeFileSync(path.join(folder, 'mine.csv'), 'mine');
    expect(lyco(['export', 'lots', '-o', path.join(folder, 'mine.csv')], store.dataDir).stderr).toContain(
      'add --force',
    );
    expect(readFileSync(path.join(folder, 'mine.csv'), 'utf8')).toBe('mine');
  });

  it('takes lots by the day they were graded', async () => {
    await expect(exportFile(store, { kind: 'lots', since: '2999-01-01T00:00:00Z' })).rejects.toThrow(
      'no lot with fruit',
    );
    expect(
      (await exportFile(store, { kind: 'lots', since: '2000-01-01T00:00:00Z' })).summary.lots,
    ).toBeGreaterThanOrEqual(3);
  });
});
