import type { TFunction } from 'i18next';
import { z } from 'zod';
import { type Difference, describeDifference } from './archives';
import type { Failure } from './errors';
import { LIMITS } from './limits';
import type { LOT_NAMES } from './lots';

export const ENCODINGS = ['utf-8', 'big5', 'gb18030', 'shift_jis', 'windows-1252', 'utf-16le'] as const;
export const DATE_ORDERS = ['day-first', 'month-first'] as const;
export const DECIMAL_MARKS = ['point', 'comma'] as const;

export type LotField = (typeof LOT_NAMES)[number];

/** A column's heading, or the empty string for no column. */
const heading = z.string().max(LIMITS.pathLength).optional();

/** What is left out is read from the file, or refused if the file leaves it open. */
export const listOptionsSchema = z.object({
  encoding: z.enum(ENCODINGS).default('utf-8'),
  sheet: z.string().max(LIMITS.nameLength).optional(),
  dateOrder: z.enum(DATE_ORDERS).optional(),
  decimalMark: z.enum(DECIMAL_MARKS).optional(),
  ...{ code: heading, variety: heading, grower: heading, plot: heading },
});
export type ListOptions = z.output<typeof listOptionsSchema>;

export const LIST_OUTCOMES = ['new', 'completed', 'unchanged', 'conflict'] as const;

export interface ListedLot extends Record<LotField, string> {
  /** As a spreadsheet numbers it. */
  row: number;
  externalIds: Record<string, string>;
  /** `completed`: the lot exists, and gains details that it lacked. One in `conflict` is left as it is. */
  outcome: (typeof LIST_OUTCOMES)[number];
  differences: Difference[];
}

export interface ListPreview {
  /** Of a workbook. Text has none. */
  sheets: string[];
  sheet?: string;
  headings: string[];
  columns: Partial<Record<LotField, string>>;
  /** Why nothing can be imported as the options stand. */
  problem: Failure | null;
  counts: Record<ListedLot['outcome'], number>;
  lots: ListedLot[];
}

export function describeOutcome({ outcome, differences }: ListedLot, t: TFunction): string {
  return [t(`lists.outcome.${outcome}`), ...differences.map((each) => describeDifference(each, t))].join(' ');
}
