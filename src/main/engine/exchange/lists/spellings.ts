/** Gives a column's dates or numbers one spelling. A column decides as a whole how it is written, and is never guessed. */
import { format } from 'date-fns/format';
import { isValid } from 'date-fns/isValid';
import { parse } from 'date-fns/parse';
import { LycoError } from '@/contract/errors';
import type { ListOptions } from '@/contract/lot-lists';
import type { SheetCell } from './sheet';

export interface ColumnCell extends SheetCell {
  row: number;
}

export const isDateHeading = (heading: string): boolean => /(^|[^a-z])[Dd]ate|Date|DATE|date$|日期|日$/.test(heading);

const TIME = /[ T]+(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?([AP]M)?(Z|[+-]\d\d:?\d\d)?$/i;
const WITH_MONTH_NAME = ['d MMMM y', 'MMMM d y', 'y MMMM d'];
const TAIWAN_EPOCH = 1911;
/** Two-digit years are taken as within fifty years of this. */
const REFERENCE = new Date(2030, 0, 1);

function dayOf(text: string, patterns: string[]): string | undefined {
  const year = /(^|\D)\d{4}(\D|$)/.test(text) ? 'yyyy' : 'yy';
  const date = patterns.map((pattern) => parse(text, pattern.replace('y', year), REFERENCE)).find(isValid);
  return date && format(date, 'yyyy-MM-dd');
}

function timeOf([, hour, minute, second = '00', half, zone = '']: string[]): string {
  const hours = half ? (Number(hour) % 12) + (half.toUpperCase() === 'PM' ? 12 : 0) : Number(hour);
  const time = ` ${String(hours).padStart(2, '0')}:${minute}:${second}${zone}`;
  return time === ' 00:00:00' ? '' : time;
}

/** What the text would be if days came first, and if months did. */
function datesOf(text: string): (string | undefined)[] {
  const time = TIME.exec(text);
  const words = text
    .replace(TIME, '')
    .normalize('NFKC')
    .replace(/(?<=\d)(st|nd|rd|th)\b|^民國/g, '')
    .replace(/[-/.,年月日\s]+/g, ' ')
    .trim();
  const spelt = words
    .replace(/^\d{3}(?= )/, (year) => String(Number(year) + TAIWAN_EPOCH))
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1 $2 $3');
  const certain = /^\d{4} \d+ \d+$/.test(spelt) ? dayOf(spelt, ['y M d']) : dayOf(spelt, WITH_MONTH_NAME);
  const days = certain ? [certain, certain] : [dayOf(spelt, ['d M y']), dayOf(spelt, ['M d y'])];
  return days.map((day) => day && day + (time ? timeOf(time) : ''));
}

/** Of the two ways to read a column, those that fit all its cells; or the cell at which none is left. */
function fitting(cells: ColumnCell[], readings: (string | undefined)[][], ways: number[]) {
  let left = ways;
  for (const [index, cell] of cells.entries()) {
    left = left.filter((way) => readings[index][way] !== undefined);
    if (!left.length) return { misfit: cell };
  }
  const open = cells.find((_, index) => readings[index][left[0]] !== readings[index][left.at(-1) ?? 0]);
  return { open, texts: readings.map((each) => each[left[0]] ?? '') };
}

export function spellDates(heading: string, cells: ColumnCell[], { dateOrder }: ListOptions): string[] {
  const known = new Map(
    [...new Set(cells.map(({ text }) => text))].map((text) => [text, /\d/.test(text) ? datesOf(text) : [text, text]]),
  );
  const ways = dateOrder ? [Number(dateOrder === 'month-first')] : [0, 1];
  const {
    misfit,
    open,
    texts = [],
  } = fitting(
    cells,
    cells.map(({ text }) => known.get(text) ?? []),
    ways,
  );
  if (misfit)
    throw new LycoError(
      'bad-list',
      `Row ${misfit.row}: ${misfit.text} in ${heading} is not a date, or not written like the others. Write it as 2027-01-31.`,
    );
  if (open)
    throw new LycoError(
      'bad-list',
      `Row ${open.row}: in ${heading}, ${open.text} could have the day or the month first. Choose the order of dates.`,
    );
  return texts;
}

const WITH_POINT = /^[-+]?(\d*|[1-9]\d{0,2}([, ']\d{3})+)(\.\d+)?$/;
const WITH_COMMA = /^[-+]?(\d*|[1-9]\d{0,2}([. ']\d{3})+)(,\d+)?$/;

/** What the text would be with a decimal point, and with a decimal comma. Leading zeros stay, as ids need. */
function numbersOf({ text, kind }: SheetCell): (string | undefined)[] {
  if (kind || !/\p{Nd}/u.test(text)) return [text, text];
  const signed = text.normalize('NFKC').replace('−', '-');
  const plain = (grouping: RegExp) =>
    signed
      .replace(grouping, '')
      .replace(',', '.')
      .replace(/^(-?)\./, '$10.')
      .replace(/(\.\d*?)0+$/, '$1')
      .replace(/\.$/, '');
  return [WITH_POINT.test(signed) ? plain(/[, ']/g) : undefined, WITH_COMMA.test(signed) ? plain(/[. ']/g) : undefined];
}

/** A column that holds anything but numbers is text, and stays as it is. */
export function spellNumbers(heading: string, cells: ColumnCell[], { decimalMark }: ListOptions): string[] {
  const readings = cells.map(numbersOf);
  if (readings.some((each) => each.every((text) => text === undefined))) return cells.map(({ text }) => text);
  const ways = decimalMark ? [Number(decimalMark === 'comma')] : [0, 1];
  const { misfit, open, texts = [] } = fitting(cells, readings, ways);
  if (misfit)
    throw new LycoError(
      'bad-list',
      `Row ${misfit.row}: ${misfit.text} in ${heading} has another decimal mark than the rest.`,
    );
  if (open)
    throw new LycoError(
      'bad-list',
      `Row ${open.row}: in ${heading}, ${open.text} could have decimals or thousands. Choose the decimal mark.`,
    );
  return texts;
}
