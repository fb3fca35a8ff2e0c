import { z } from 'zod';
import { TRAIT_IDS } from '@/core/grading/traits';
import { PRESENTATIONS } from '@/core/pose/pose';
import type { ControlChart } from '@/core/statistics/control-chart';
import { LOT_VERDICTS, type LotVerdict } from '@/core/statistics/lot-conformity';
import type { Moments, Side } from '@/core/statistics/side-by-side';
import type { Tallies } from '@/core/statistics/tally';
import { LIMITS } from './limits';
import { type LOT_NAMES, type Lot, nameSchema } from './lots';

/** Who makes a change, and why. */
export interface Author {
  by: string | null;
  reason?: string;
}

const LONGEST_REASON = 500;
export const remarkSchema = z
  .string()
  .trim()
  .max(LONGEST_REASON, `A reason or remark can have at most ${LONGEST_REASON} characters.`)
  .regex(/^\P{Cc}*$/u, 'A reason or remark cannot hold line breaks or control characters.');
export const reasonSchema = remarkSchema.min(1, 'Give a reason.');

export type LotChange =
  | { kind: 'details'; field: (typeof LOT_NAMES)[number]; from: string; to: string }
  | {
      kind: 'regrade';
      changed: number;
      specification: Record<'from' | 'to' | 'fromId', string | null> | null;
      forest: string | null;
    }
  | { kind: 'undo' | 'redo'; captureId: string }
  | { kind: 'withdraw-repeat'; repeatId: string };

export const LOGGED_FIELDS = ['note', 'givenNote', 'ripeness', 'defect', 'leftOut', 'weighedG'] as const;

export interface LoggedChange {
  field:
    | (typeof LOGGED_FIELDS | typeof LOT_NAMES)[number]
    | 'specification'
    | 'forest'
    | 'revision'
    | 'regraded'
    | 'verdict'
    | 'sizeClass';
  from: string | number | null;
  to: string | number | null;
}

/** One line of a lot's history. */
export interface LogEntry {
  id: string;
  kind: string;
  at: string;
  by: string | null;
  reason: string | null;
  fruit: { id: string; label: string } | null;
  changes: LoggedChange[];
}

export const HISTORY_VERDICTS = [...LOT_VERDICTS, 'none'] as const;
const day = z.iso.date('Give a date as year-month-day, such as 2026-03-31.');

export const historyQuerySchema = z
  .object({
    search: z.string().max(LIMITS.nameLength).default(''),
    simulated: z.boolean().default(false),
    variety: nameSchema('A variety').optional(),
    grower: nameSchema('A grower').optional(),
    plot: nameSchema('A plot').optional(),
    operator: nameSchema('A name').optional(),
    /** Days on the station's clock, both included. */
    from: day.optional(),
    to: day.optional(),
    verdict: z.enum(HISTORY_VERDICTS).optional(),
    doubtful: z.boolean().optional(),
    signed: z.boolean().optional(),
    order: z.enum(['exceptions', 'newest']).default('exceptions'),
    offset: z.int().min(0).default(0),
    limit: z.int().min(1).max(100_000).default(50),
  })
  .refine(({ from, to }) => !from || !to || from <= to, 'The first day is after the last.');
export type HistoryQuery = z.output<typeof historyQuerySchema>;

export interface LotSummary extends Omit<Lot, 'externalIds'> {
  fruit: number;
  /** Null without fruit or without a specification. */
  verdict: LotVerdict | null;
  /** How many of its fruit were measured under a calibration that is in doubt. */
  doubtful: number;
  operators: string[];
  /** Its first and last capture or, while it has none, when it was opened. */
  firstAt: string;
  lastAt: string;
  tallies: Tallies;
}

export type HistoryChoices = Record<'variety' | 'grower' | 'operator', string[]>;

const ofTrait = { trait: z.enum(TRAIT_IDS), presentation: z.enum(PRESENTATIONS).default('whole') };

export const MOST_COMPARED = 8;
const HOW_MANY = `Compare from 2 to ${MOST_COMPARED} lots.`;
export const comparisonQuerySchema = z.object({
  ids: z.array(z.uuid()).min(2, HOW_MANY).max(MOST_COMPARED, HOW_MANY),
  ...ofTrait,
});
export type ComparisonQuery = z.output<typeof comparisonQuerySchema>;
export type LotComparison = { lot: LotSummary; side: Side | null }[];

export const trendQuerySchema = z.object({
  variety: nameSchema('A variety'),
  simulated: z.boolean().default(false),
  limit: z.int().min(1).max(1000).default(60),
  ...ofTrait,
});
export type TrendQuery = z.output<typeof trendQuerySchema>;

export interface Trend {
  /** Oldest first. */
  lots: (Moments & { id: string; code: string; at: string })[];
  chart: ControlChart | null;
}
