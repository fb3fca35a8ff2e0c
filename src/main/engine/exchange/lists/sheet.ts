/** A CSV file or a workbook as rows of text. */
import Papa from 'papaparse';
import readWorkbook from 'read-excel-file/node';
import { fromBufferPromise } from 'yauzl';
import { LycoError, messageOf } from '@/contract/errors';
import { LIMITS, refuseOversizedList } from '@/contract/limits';
import type { ListOptions } from '@/contract/lot-lists';

/** A workbook says what kind each cell is, so its numbers and dates need no guessing. */
export interface SheetCell {
  text: string;
  kind?: 'number' | 'date';
}

export interface SheetRow {
  /** As a spreadsheet numbers it. */
  row: number;
  cells: SheetCell[];
}

/** One way to read the file: a workbook's sheet, or text cut at one delimiter. Its empty rows are left out. */
export interface Reading {
  sheet?: string;
  delimiter?: string;
  /** Its first rows, among which the header is looked for. */
  top: SheetRow[];
  rows(): SheetRow[];
}

const TOP_ROWS = 30;
const DELIMITERS = [',', ';', '\t', '|'];

function tooManyRows(): never {
  throw new LycoError(
    'too-large',
    `A lot list can have at most ${LIMITS.listRows} rows and ${LIMITS.listColumns} columns. Split it.`,
  );
}

/** Undoes what keeps an id as text in Excel, which our own exports write too. */
function tidy(text: string): string {
  const plain = text
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/[\r\n\t\u00a0]+/g, ' ')
    .trim()
    .normalize('NFC');
  return /^="([^"]*)"$/.exec(plain)?.[1] ?? plain.replace(/^'(?=[=+\-@\d])/, '');
}

function addRow(rows: SheetRow[], row: number, values: unknown[]): void {
  const cells = values.slice(0, LIMITS.listColumns).map(cellOf);
  const width = cells.findLastIndex(({ text }) => text) + 1;
  const isTooWide = values.some((value, index) => value && index >= LIMITS.listColumns);
  if (isTooWide || rows.length >= LIMITS.listRows + TOP_ROWS) tooManyRows();
  // A row of dashes or the like is a rule drawn across the page.
  if (cells.some(({ text }) => /[\p{L}\p{N}]/u.test(text))) rows.push({ row, cells: cells.slice(0, width) });
}

function parseText(text: string, delimiter: string, isTop: boolean): SheetRow[] {
  const rows: SheetRow[] = [];
  let row = 0;
  Papa.parse<string[]>(text, {
    ...{ delimiter, newline: '\n', fastMode: false },
    step({ data, errors }, parser) {
      row++;
      if (errors.length && !isTop)
        throw new LycoError('bad-list', `Row ${row} has a quotation mark that is out of place or never closed.`);
      addRow(rows, row, data);
      if (isTop && rows.length >= TOP_ROWS) parser.abort();
    },
  });
  return rows;
}

function readingsOfText(bytes: Buffer, encoding: ListOptions['encoding']): Reading[] {
  const decoded = new TextDecoder(encoding).decode(bytes);
  // biome-ignore lint/suspicious/noControlCharactersInRegex: no list holds these, and a wrong encoding gives them
  if (/[\ufffd\x00-\x08]/.test(decoded)) {
    throw new LycoError(
      'bad-list',
      `The file is not ${encoding} text. Choose its encoding: Excel in Taiwan saves big5.`,
    );
  }
  const text = decoded.replace(/\r\n?/g, '\n');
  const stated = /^sep=(.)\n/i.exec(text)?.[1];
  return (stated ? [stated] : DELIMITERS).map((delimiter) => ({
    delimiter,
    top: parseText(text, delimiter, true),
    rows: () => parseText(text, delimiter, false),
  }));
}

function cellOf(value: unknown): SheetCell {
  if (value instanceof Date)
    return { text: value.toISOString().slice(0, 19).replace('T00:00:00', '').replace('T', ' '), kind: 'date' };
  return typeof value === 'number'
    ? { text: String(Number(value.toPrecision(15))), kind: 'number' }
    : { text: tidy(String(value ?? '')) };
}

/** The workbook reader unzips all at once, and makes room for every cell up to the furthest. So both are checked first. */
async function refuseOversizedWorkbook(bytes: Buffer): Promise<void> {
  const zip = await fromBufferPromise(bytes);
  let unzipped = 0;
  for await (const entry of zip.eachEntry()) {
    unzipped += entry.uncompressedSize;
    if (unzipped > LIMITS.listUnzippedBytes) {
      throw new LycoError(
        'too-large',
        `A workbook can hold at most ${LIMITS.listUnzippedBytes / 1e6} MB. Save the list alone, as CSV.`,
      );
    }
    let tail = '';
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      const xml = tail + chunk.toString('latin1');
      for (const [, column, row] of xml.matchAll(/<(?:\w+:)?c\s[^>]{0,80}?\br=["']([A-Z]+)(\d+)["'][^>/]{0,80}>/g)) {
        const index = [...column].reduce((total, letter) => total * 26 + letter.charCodeAt(0) - 64, 0);
        if (index > LIMITS.listColumns || Number(row) > 2 * LIMITS.listRows) tooManyRows();
      }
      tail = xml.slice(-200);
    }
  }
}

async function readingsOfWorkbook(bytes: Buffer): Promise<Reading[]> {
  try {
    await refuseOversizedWorkbook(bytes);
    return (await readWorkbook(bytes)).map(({ sheet, data }) => {
      const rows: SheetRow[] = [];
      for (const [index, cells] of data.entries()) addRow(rows, index + 1, cells);
      return { sheet, top: rows.slice(0, TOP_ROWS), rows: () => rows };
    });
  } catch (error) {
    if (error instanceof LycoError) throw error;
    throw new LycoError(
      'bad-list',
      `The file is not a whole XLSX workbook (${messageOf(error).slice(0, 100)}). Save it again as XLSX or CSV.`,
    );
  }
}

export async function readingsOf(bytes: Buffer, encoding: ListOptions['encoding']): Promise<Reading[]> {
  refuseOversizedList(bytes.length);
  const signature = bytes.subarray(0, 4).toString('hex');
  if (signature === 'd0cf11e0') {
    throw new LycoError(
      'bad-list',
      'Lyco does not read XLS files, or workbooks with a password. Save it as XLSX or CSV.',
    );
  }
  return signature === '504b0304' ? readingsOfWorkbook(bytes) : readingsOfText(bytes, encoding);
}
