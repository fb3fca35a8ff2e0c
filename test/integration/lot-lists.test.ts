import { writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { LIMITS } from '@/contract/limits';
import { listOptionsSchema } from '@/contract/lot-lists';
import { importList, previewList } from '@/main/engine/exchange/lists/import-list';
import { findLot, openLot } from '@/main/engine/store/lots';
import { openStore } from '@/main/engine/store/store';
import { lyco, scratchFolder } from '../support/lyco';
import { claimingSize, unzip, zip } from '../support/zips';

const store = openStore(scratchFolder());
const preview = (file, options = {}) => previewList(store, Buffer.from(file), listOptionsSchema.parse(options));
const lotsOf = async (file, options?) => {
  const { lots, problem } = await preview(file, options);
  return problem?.message ?? lots.map(({ row: _, outcome, differences, ...lot }) => lot);
};

const CLEAN =
  'Lot,Variety,Grower,Harvest date,Mass\n00123,小蜜,Farm 1,2027-01-02,12.5\n1E5,Roma,Farm 2,2027-01-25,1200\n';
const LOTS = [
  {
    code: '00123',
    variety: '小蜜',
    grower: 'Farm 1',
    plot: '',
    externalIds: { 'Harvest date': '2027-01-02', Mass: '12.5' },
  },
  {
    code: '1E5',
    variety: 'Roma',
    grower: 'Farm 2',
    plot: '',
    externalIds: { 'Harvest date': '2027-01-25', Mass: '1200' },
  },
];
const SEMICOLONS = CLEAN.replaceAll(',', ';');
const dated = (first, second) => SEMICOLONS.replace('2027-01-02', first).replace('2027-01-25', second);
const BIG5 = Buffer.concat(
  CLEAN.split('小蜜').flatMap((part, i) => [Buffer.from(i ? 'a470bb65' : '', 'hex'), Buffer.from(part)]),
);

const date = (day) => ({ value: new Date(day), format: 'mm/dd/yyyy' });
const TABLE = [
  ['Lot', 'Variety', 'Grower', 'Harvest date', 'Mass'],
  ['00123', '小蜜', 'Farm 1', date('2027-01-02'), 12.5],
  ['1E5', 'Roma', 'Farm 2', date('2027-01-25'), 1200],
];
const workbook = (sheets) => writeWorkbook(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();

describe('a list as people save it', () => {
  it.each([
    ['clean', CLEAN],
    ['a BOM and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
    ['semicolons and decimal commas', SEMICOLONS.replace('12.5', '12,50').replace('1200', '1.200')],
    ['quoted thousands', CLEAN.replace('1200', '"1,200"')],
    ['tabs', CLEAN.replaceAll(',', '\t')],
    ['a separator line', `sep=;\n${SEMICOLONS}`],
    ['a title', `Lots, week 1\nVariety;Roma\n\n${SEMICOLONS}`],
    ['empty rows and columns', CLEAN.replaceAll('\n', ',,\n,,,,,,\n\n').replace(/^/gm, ',')],
    [
      'other letter case and spaces',
      CLEAN.replace('Lot,Variety,Grower', ' LOT CODE , variety,GROWER').replace('Roma', ' Roma '),
    ],
    ['a rule below, and full-width digits', `${CLEAN.replace('12.5', '１２.５')}-----\n`],
    ['Chinese headings', CLEAN.replace('Lot,Variety,Grower', '批號,品種,農戶')],
    ['a repeated header and row, and a total', `${CLEAN}${CLEAN}Total,,,,1212.5\n`],
    ['days first', dated('02.01.2027', '25.01.2027')],
    ['months first', dated('1/2/27', '1/25/27')],
    ['names of months', dated('2-Jan-27', 'January 25, 2027')],
    ['Taiwan’s calendar', dated('116/1/2', '民國116年1月25日')],
    ['midnight', dated('2027/1/2 12:00:00 AM', '20270125')],
  ])('gives the same lots with %s', async (_, file) => expect(await lotsOf(file)).toEqual(LOTS));

  it('gives the same lots from Big5 and UTF-16, once that is chosen', async () => {
    expect(await lotsOf(BIG5)).toContain('Choose its encoding');
    expect(await lotsOf(BIG5, { encoding: 'big5' })).toEqual(LOTS);
    expect(await lotsOf(Buffer.from(`\uFEFF${CLEAN}`, 'utf16le'), { encoding: 'utf-16le' })).toEqual(LOTS);
  });

  it('gives the same lots from a workbook, and asks which of two sheets', async () => {
    expect(await lotsOf(await workbook({ Notes: [['Read me']], Lots: [['Week 1'], [], ...TABLE] }))).toEqual(LOTS);
    const two = await workbook({ May: TABLE, June: TABLE.slice(0, 2) });
    expect(await preview(two)).toMatchObject({
      sheets: ['May', 'June'],
      problem: { message: expect.stringContaining('May, June') },
    });
    expect(await lotsOf(two, { sheet: 'June' })).toEqual(LOTS.slice(0, 1));
  });

  it('reads a Field Book field, and keeps its columns by their names', async () => {
    const field = 'plot_id,row,column,plot,tray_id,seed_name,pedigree\n27T001,1,02,101,1.10,Roma,A/B\n';
    const externalIds = {
      plot_id: '27T001',
      row: '1',
      column: '02',
      tray_id: '1.10',
      seed_name: 'Roma',
      pedigree: 'A/B',
    };
    expect(await lotsOf(field)).toEqual([{ code: '27T001', variety: 'Roma', grower: '', plot: '101', externalIds }]);
    expect(await lotsOf('Sample,Kind\nA,Roma\n', { code: 'sample', variety: 'Kind' })).toMatchObject([
      { code: 'A', variety: 'Roma' },
    ]);
  });
});

describe('an ambiguous or broken list', () => {
  it.each([
    [dated('02/01/2027', '03/01/2027'), 'Row 2: in Harvest date, 02/01/2027 could have the day or the month first'],
    [
      dated('25/01/2027', '01/26/2027'),
      'Row 3: 01/26/2027 in Harvest date is not a date, or not written like the others',
    ],
    [SEMICOLONS.replace('12.5', '1.250'), 'Row 2: in Mass, 1.250 could have decimals or thousands'],
    [CLEAN.replace('12.5', '12,5'), 'Row 2 has more values than there are headings'],
    [CLEAN.replace('Roma', '"Roma'), 'Row 3 has a quotation mark'],
    [CLEAN.replace('1E5', '00123'), 'Rows 2 and 3 give different details for lot 00123'],
    [CLEAN.replace('1E5', ''), 'Row 3: A lot needs a code'],
    [CLEAN.replace('1E5', '1.23E+11'), 'Row 3: Excel has turned the id in Lot into 1.23E+11'],
    [CLEAN.replace('Grower', 'Batch'), 'both Lot and Batch'],
    [CLEAN.replace('Grower', 'Mass'), 'two columns named Mass'],
    [CLEAN.replace('Lot', 'Sample'), 'No heading in row 1 names the lot code'],
    ['Lot\n', 'no lot below the headings'],
    ['', 'no rows'],
    [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'XLS'],
  ])('names the cause and imports nothing: %#', async (file, cause) => {
    await expect(importList(store, Buffer.from(file), listOptionsSchema.parse({}))).rejects.toThrow(cause);
    expect(store.db.prepare('SELECT count(*) FROM lots').pluck().get()).toBe(0);
  });

  it('is read once the user has said which is meant', async () => {
    const [lot] = await lotsOf(dated('02/01/2027', '03/01/2027').replace('12.5', '1.250'), {
      dateOrder: 'month-first',
      decimalMark: 'comma',
    });
    expect(lot.externalIds).toEqual({ 'Harvest date': '2027-02-01', Mass: '1250' });
  });

  it('is refused past each limit, within a small heap', async () => {
    const parts = await unzip(await workbook({ Lots: TABLE }));
    const sheet = 'xl/worksheets/sheet1.xml';
    const farCell = String(parts[sheet]).replace(
      '</sheetData>',
      '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>',
    );
    const files = [
      [`Lot\n${'A\n'.repeat(9_000_000)}`, 'at most 50000 rows'],
      [`Lot${',a'.repeat(9_000_000)}`, 'and 200 columns'],
      [Buffer.alloc(LIMITS.listBytes + 1, 'a'), 'at most 20 MB'],
      [claimingSize(await zip(parts), 2e9), 'at most 100 MB'],
      [await zip({ ...parts, [sheet]: farCell }), 'at most 50000 rows'],
    ];
    const file = path.join(scratchFolder(), 'list');
    process.env.NODE_OPTIONS = '--max-old-space-size=200';
    const said = files.map(([bytes]) => {
      writeFileSync(file, bytes);
      return lyco(['import', 'list', file], store.dataDir).stderr;
    });
    delete process.env.NODE_OPTIONS;
    expect(said).toEqual(files.map(([, cause]) => expect.stringContaining(cause)));
  });

  it('never crashes the reader', async () => {
    const pieces = fc.constantFrom(
      ...'Lot,;\t"\n\r=-./ '.split(''),
      'Lot',
      'date',
      '__proto__',
      '1',
      '31',
      '2027',
      '1,5',
      '番',
      '\0',
      'Jan',
    );
    const text = fc
      .array(pieces, { maxLength: 40 })
      .map((all) => Buffer.from(`Lot,Sown date,__proto__\n${all.join('')}`));
    const whole = await workbook({ Lots: TABLE });
    const spoilt = fc
      .tuple(fc.nat(whole.length - 1), fc.nat(255))
      .map(([at, byte]) => Buffer.from(whole).fill(byte, at, at + 1));
    const isAnswered = async (file) => {
      const { problem, lots } = await preview(file);
      expect(problem?.code ?? lots.every(({ code }) => code)).toBeOneOf(['bad-list', 'too-large', true]);
    };
    await fc.assert(fc.asyncProperty(fc.oneof({ arbitrary: text, weight: 4 }, spoilt), isAnswered), {
      seed: 1,
      numRuns: 600,
    });
  });
});

describe('importing a list', () => {
  it('makes lots, fills blanks, changes nothing twice, and leaves a lot that says otherwise', async () => {
    const station = openStore(scratchFolder());
    openLot(station, { code: '00123', variety: '', simulated: false });
    openLot(station, { code: '1E5', variety: 'Plum', simulated: false });
    const take = () => importList(station, Buffer.from(`${CLEAN}番茄-7,Roma\n`), listOptionsSchema.parse({}));
    expect((await take()).lots).toMatchObject([
      { outcome: 'completed' },
      { outcome: 'conflict', differences: [{ field: 'variety', here: 'Plum', there: 'Roma' }] },
      { outcome: 'new' },
    ]);
    expect(['00123', '1E5', '番茄-7'].map((code) => findLot(station, code, false))).toMatchObject([
      LOTS[0],
      { variety: 'Plum', grower: '' },
      { variety: 'Roma' },
    ]);
    expect((await take()).counts).toEqual({ new: 0, completed: 0, unchanged: 2, conflict: 1 });
  });

  it('from the command line shows a preview that stores nothing', () => {
    const [dataDir, file] = [scratchFolder(), path.join(scratchFolder(), '清單.CSV')];
    writeFileSync(file, BIG5);
    const run = (...more) => lyco(['import', 'list', file, '--encoding', 'big5', ...more], dataDir);
    expect(run('--preview').stdout).toMatch(/00123 +小蜜 +Farm 1 +New/);
    expect(run().stderr).toContain('New: 2.');
  });
});
