/** The lots of a list, checked. Columns that Lyco has no field for are kept by their headings. */
import { LycoError, messageOf } from '@/contract/errors';
import { LIMITS } from '@/contract/limits';
import type { ListedLot, ListOptions, ListPreview } from '@/contract/lot-lists';
import { LOT_NAMES, lotDetailsSchema } from '@/contract/lots';
import { validate } from '@/contract/validate';
import { findColumns, findHeader, type Header, isIdHeading, isOwnHeading } from './header';
import { readingsOf, type SheetRow } from './sheet';
import { isDateHeading, spellDates, spellNumbers } from './spellings';

export type ListRow = Omit<ListedLot, 'outcome' | 'differences'>;
export type ListLayout = Pick<ListPreview, 'sheets' | 'sheet' | 'headings' | 'columns'>;

const LONGEST_CELL = 1000;
const SHORTENED_BY_EXCEL = /^\d[.,]\d+E\+\d+$/;
const FOOTER = /^(#|((grand )?totals?|合計|總計)(:|：|$))/i;

const textsOf = ({ cells }: SheetRow) => cells.map(({ text }) => text);

function bodyOf(header: Header): SheetRow[] {
  const isRepeatedHeader = (row: SheetRow) => textsOf(row).join('\n') === header.headings.join('\n');
  const rows = header.reading.rows().filter((row) => row.row > header.row && !isRepeatedHeader(row));
  const isFooter = (row?: SheetRow) => {
    const first = row?.cells.find(({ text }) => text)?.text ?? '';
    return FOOTER.test(first) && !/^#\S/.test(first);
  };
  while (isFooter(rows.at(-1))) rows.pop();
  if (!rows.length) throw new LycoError('bad-list', `There is no lot below the headings in row ${header.row}.`);
  if (rows.length > LIMITS.listRows) {
    throw new LycoError(
      'too-large',
      `A lot list can have at most ${LIMITS.listRows} rows and ${LIMITS.listColumns} columns. Split it.`,
    );
  }
  const stray = rows.find(({ cells }) => cells.length > header.headings.length);
  if (stray)
    throw new LycoError(
      'bad-list',
      `Row ${stray.row} has more values than there are headings. Put quotation marks round a value that holds the separator.`,
    );
  return rows;
}

function columnOf(header: Header, rows: SheetRow[], index: number, isDetail: boolean, options: ListOptions): string[] {
  const heading = header.headings[index];
  const cells = rows.map(({ row, cells }) => ({ row, ...(cells[index] ?? { text: '' }) }));
  const long = cells.find(({ text }) => text.length > LONGEST_CELL);
  if (long) throw new LycoError('bad-list', `Row ${long.row} has a value of over ${LONGEST_CELL} characters.`);
  if (!isDetail && isDateHeading(heading)) return spellDates(heading, cells, options);
  if (!isDetail && !isIdHeading(heading)) {
    // Where commas part the columns, a number can hardly be written with one.
    const isPlain = header.reading.delimiter === ',' && cells.every(({ text }) => !text.includes(','));
    return spellNumbers(
      heading,
      cells,
      isPlain ? { ...options, decimalMark: options.decimalMark ?? 'point' } : options,
    );
  }
  const spoilt = cells.find(({ text, kind }) => kind === 'date' || SHORTENED_BY_EXCEL.test(text));
  if (!spoilt) return cells.map(({ text }) => text);
  throw new LycoError(
    'bad-list',
    `Row ${spoilt.row}: Excel has turned the id in ${heading} into ${spoilt.text}. Format the column as Text, and type it again.`,
  );
}

function withoutRepeats(lots: ListRow[]): ListRow[] {
  const first = new Map<string, ListRow>();
  for (const lot of lots) {
    const earlier = first.get(lot.code);
    if (!earlier) first.set(lot.code, lot);
    else if (JSON.stringify({ ...earlier, row: 0 }) !== JSON.stringify({ ...lot, row: 0 })) {
      throw new LycoError('bad-list', `Rows ${earlier.row} and ${lot.row} give different details for lot ${lot.code}.`);
    }
  }
  return [...first.values()];
}

function lotsOf(header: Header, columns: ListLayout['columns'], options: ListOptions): ListRow[] {
  const rows = bodyOf(header);
  const { headings } = header;
  const values = headings.map((heading, index) =>
    columnOf(header, rows, index, Object.values(columns).includes(heading), options),
  );
  const isKept = (heading: string) =>
    heading && !LOT_NAMES.some((field) => columns[field] === heading && isOwnHeading(field, heading));
  const kept = [...headings.keys()].filter((index) => isKept(headings[index]));
  const places = LOT_NAMES.map((field) => [field, columns[field] ? headings.indexOf(columns[field]) : -1] as const);
  return rows.map(({ row }, i) => {
    const details = Object.fromEntries(places.map(([field, index]) => [field, values[index]?.[i] ?? '']));
    const externalIds = Object.fromEntries(
      kept.filter((index) => values[index][i]).map((index) => [headings[index], values[index][i]]),
    );
    try {
      const { code = '', variety = '', grower = '', plot = '' } = validate(lotDetailsSchema, details);
      return { row, code, variety, grower, plot, externalIds };
    } catch (error) {
      throw new LycoError('bad-list', `Row ${row}: ${messageOf(error)}`);
    }
  });
}

/** `layout` is filled in as the file is understood, so that it still shows the choices when this refuses. */
export async function readList(bytes: Buffer, options: ListOptions, layout: ListLayout): Promise<ListRow[]> {
  const readings = await readingsOf(bytes, options.encoding);
  layout.sheets = readings.flatMap(({ sheet }) => sheet ?? []);
  const header = findHeader(readings, options);
  Object.assign(layout, { sheet: header.reading.sheet, headings: [...new Set(header.headings.filter(Boolean))] });
  findColumns(header, options, layout.columns);
  return withoutRepeats(lotsOf(header, layout.columns, options));
}
