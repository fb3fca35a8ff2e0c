import { z } from 'zod';
import { LOT_VERDICTS } from '@/core/statistics/lot-conformity';
import { LANGUAGES } from './locales/languages';

import { nameSchema } from './lots';

const act = { format: z.literal(1), revisionId: z.string(), at: z.iso.datetime(), by: z.string(), station: z.string() };

/** What a station's key signs. It holds nothing that is local to a station, so it verifies anywhere. */
export const revisionStatementSchema = z.object({
  kind: z.literal('lyco-revision'),
  ...act,
  lotId: z.string(),
  lotCode: z.string(),
  number: z.int(),
  /** The hash of the statement of the revision before. */
  previous: z.string().nullable(),
  remark: z.string(),
  verdict: z.enum(LOT_VERDICTS).nullable(),
  fruit: z.int(),
  recordsSha256: z.string(),
  reportSha256: z.record(z.enum(LANGUAGES), z.string()),
});
export type RevisionStatement = z.output<typeof revisionStatementSchema>;

export const reopeningStatementSchema = z.object({ kind: z.literal('lyco-reopening'), ...act, reason: z.string() });
export type ReopeningStatement = z.output<typeof reopeningStatementSchema>;

export const stationNameSchema = nameSchema('A name').min(1, 'A station needs a name.');

export interface KeyStanding {
  fingerprint: string;
  standing: 'own' | 'known' | 'unknown';
  /** What this station calls it or, for an unknown key, what its signer claims to be called. */
  name: string;
}

export interface Revision extends RevisionStatement {
  key: KeyStanding;
  reopened: ReopeningStatement | null;
}

export interface Verification {
  lotId: string;
  code: string;
  /** Anyone can sign with a key of their own, so only a key that this station knows makes a lot intact. */
  state: 'intact' | 'altered' | 'unknown-key' | 'unsigned';
  revisions: number;
  keys: KeyStanding[];
  /** Whole sentences. */
  problems: string[];
  photos: number;
  /** For a reopened lot, how many records differ from its last revision. */
  changedSinceReopening: number | null;
}

/** The photos that a revision holds, in the order in which they were taken. */
export type RevisionPhotos = { sha256: string; name: string; takenAt: string; isSecondSide: boolean }[];

export const reportQuerySchema = z.object({
  id: z.uuid(),
  /** Without one: the revision that freezes the lot or, if it is open, a draft. */
  revision: z.coerce.number().int().min(1).optional(),
  language: z.enum(LANGUAGES),
  format: z.enum(['pdf', 'html']),
});
export type ReportQuery = z.output<typeof reportQuerySchema>;
