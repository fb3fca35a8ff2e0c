/** Finds a list's header, and the columns that hold a lot's own details. */
import { LycoError } from '@/contract/errors';
import type { ListOptions, LotField } from '@/contract/lot-lists';
import { LOT_NAMES } from '@/contract/lots';
import { plainHeading } from '../exports/variables';
import type { Reading, SheetRow } from './sheet';

/** Plain words for Lyco's own fields. Such a column is not kept a second time among the imported ones. */
const OWN_HEADINGS: Record<LotField, string[]> = {
  code: [
    'lot',
    'lotcode',
    'lotno',
    'lotnumber',
    'batch',
    'batchcode',
    'batchno',
    'batchnumber',
    '批次',
    '批號',
    '批次編號',
  ],
  variety: ['variety', 'varietyname', 'cultivar', '品種', '品種名稱', '品系'],
  grower: ['grower', 'growername', 'farmer', 'producer', 'supplier', '農戶', '農民', '生產者', '種植者', '供應商'],
  plot: ['plot', '田區', '試區', '小區', '地塊'],
};

/** Tried in this order where there is no plain word: mostly Field Book's, Breedbase's and BrAPI's. */
const OTHER_HEADINGS: Record<LotField, string[]> = {
  code: ['lotid', 'observationunitname', 'plantname', 'subplotname', 'plotname', 'plotid', 'uniqueid', 'code', '編號'],
  variety: ['germplasmname', 'accessionname', 'seedname'],
  grower: [],
  plot: ['plotnumber'],
};

export interface Header extends SheetRow {
  reading: Reading;
  headings: string[];
}

export function isOwnHeading(field: LotField, heading: string): boolean {
  return OWN_HEADINGS[field].includes(plainHeading(heading));
}

/** Ids stay as they are written, however much they look like numbers or dates. */
export function isIdHeading(heading: string): boolean {
  return /(id|code|name|number|no|pedigree|編號|代號|名稱)$/.test(plainHeading(heading));
}

function candidatesFor(field: LotField, headings: string[], options: ListOptions): string[] {
  const named = (plain: string) => headings.filter((heading) => heading && plainHeading(heading) === plain);
  const chosen = options[field];
  if (chosen !== undefined) return headings.includes(chosen) ? [chosen].filter(Boolean) : named(plainHeading(chosen));
  const own = OWN_HEADINGS[field].flatMap(named);
  return own.length ? own : (OTHER_HEADINGS[field].map(named).find(({ length }) => length) ?? []);
}

/** The row that names the most of our fields; of those the widest, since a title is narrower; of those the first. */
function bestHeader(readings: Reading[], options: ListOptions): (Header & { known: number }) | undefined {
  const all = readings.flatMap((reading) =>
    reading.top.map((row) => {
      const headings = row.cells.map(({ text }) => text);
      const known = LOT_NAMES.filter((field) => candidatesFor(field, headings, options).length).length;
      return { ...row, reading, headings, known, width: headings.filter(Boolean).length };
    }),
  );
  return all.sort((a, b) => b.known - a.known || b.width - a.width)[0];
}

export function findHeader(readings: Reading[], options: ListOptions): Header {
  const chosen = readings.filter(({ sheet }) => options.sheet === undefined || sheet === options.sheet);
  if (!chosen.length) throw new LycoError('bad-list', `The file has no sheet named ${options.sheet}.`);
  const lists = chosen.filter(
    (each) => each.sheet && candidatesFor('code', bestHeader([each], options)?.headings ?? [], options).length,
  );
  if (lists.length > 1) {
    throw new LycoError(
      'bad-list',
      `Several sheets hold a list: ${lists.map(({ sheet }) => sheet).join(', ')}. Choose one.`,
    );
  }
  const header = bestHeader(lists.length ? lists : chosen, options);
  if (!header) throw new LycoError('bad-list', 'The file has no rows.');
  return header;
}

/** Fills in `columns` as far as it can before it refuses, so that a preview can show what was understood. */
export function findColumns(
  { headings, row }: Header,
  options: ListOptions,
  columns: Partial<Record<LotField, string>>,
): void {
  const found = LOT_NAMES.map((field) => ({ field, candidates: candidatesFor(field, headings, options) }));
  for (const { field, candidates } of found) if (candidates.length === 1) columns[field] = candidates[0];
  const twice = headings.find((heading, index) => heading && headings.indexOf(heading) < index);
  if (twice) throw new LycoError('bad-list', `Row ${row} has two columns named ${twice}. Rename one.`);
  for (const { field, candidates } of found) {
    if (candidates.length > 1)
      throw new LycoError(
        'bad-list',
        `In row ${row}, both ${candidates[0]} and ${candidates[1]} could mean the same. Choose one.`,
      );
    if (options[field] && !candidates.length)
      throw new LycoError('bad-list', `The file has no column named ${options[field]}.`);
  }
  if (!columns.code)
    throw new LycoError('bad-list', `No heading in row ${row} names the lot code. Choose its column, or head it Lot.`);
}
