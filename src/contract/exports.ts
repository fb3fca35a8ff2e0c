import type { TFunction } from 'i18next';
import { z } from 'zod';
import { TRAIT_IDS, TRAITS, type TraitId } from '@/core/grading/traits';
import { PRESENTATIONS } from '@/core/pose/pose';
import { LIMITS } from './limits';
import { LANGUAGES } from './locales/languages';
import { nameSchema } from './lots';

export const TABLE_EXPORTS = ['fruit', 'lots'] as const;
/** These have one variable for a trait, so they take whole or cut fruit and never both. */
export const BREEDING_EXPORTS = ['breedbase', 'field-book', 'field-book-table', 'field-book-traits', 'brapi'] as const;
export const EXPORT_KINDS = [...TABLE_EXPORTS, ...BREEDING_EXPORTS, 'coco', 'archive'] as const;
export type ExportKind = (typeof EXPORT_KINDS)[number];

export const TABLE_TYPES = ['xlsx', 'excel-csv', 'csv'] as const;
export type TableType = (typeof TABLE_TYPES)[number];

export const exportRequestSchema = z.object({
  kind: z.enum(EXPORT_KINDS),
  /** Null is every real lot that has fruit. */
  lotIds: z.array(z.uuid()).max(LIMITS.listRows).nullable(),
  /** Of every real lot, only those with fruit graded from this time on. */
  since: z.iso.datetime().nullable().default(null),
  type: z.enum(TABLE_TYPES).default('xlsx'),
  descriptors: z.boolean().default(false),
  presentation: z.enum(PRESENTATIONS).default('whole'),
  language: z.enum(LANGUAGES).default('en'),
});
export type ExportRequest = z.output<typeof exportRequestSchema>;

/** What a reader of the file should know. Each is a count, and is said only above zero. */
export const REMARKS = [
  'untaught',
  'uncalibrated',
  'simulated',
  'leftOut',
  'otherPresentation',
  'expiredPhotos',
  'numberLikeCodes',
] as const;

export type ExportSummary = Record<'lots' | 'fruit' | (typeof REMARKS)[number], number>;

export function remarksOf(summary: ExportSummary, t: TFunction): string[] {
  return REMARKS.filter((name) => summary[name]).map((name) => t(`exports.remarks.${name}`, { n: summary[name] }));
}

export function traitLabel(t: TFunction, id: TraitId): string {
  return TRAITS[id].unit ? `${t(`trait.${id}`)} (${TRAITS[id].unit})` : t(`trait.${id}`);
}

export const VARIABLE_IDS = ['ripeness', 'usdaClass', 'note', ...TRAIT_IDS] as const;
export type VariableId = (typeof VARIABLE_IDS)[number];

/** What a breeding database calls one of Lyco's traits. Either part may be empty. */
export const variableSchema = z.object({ name: nameSchema('A variable’s name'), dbId: nameSchema('A variable’s id') });
export type Variables = Record<VariableId, z.output<typeof variableSchema>>;
