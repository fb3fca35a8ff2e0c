import type { TFunction } from 'i18next';
import { z } from 'zod';

export const archiveChoicesSchema = z.object({
  /** Where both stations changed the same thing, keep this one's and take the rest. */
  keepOurs: z.boolean().default(false),
  /** Accept that a lot which is signed here was reopened at the other station. */
  reopen: z.boolean().default(false),
  /** The one lot to import, or null for all. */
  lotId: z.uuid().nullable().default(null),
});
export type ArchiveChoices = z.output<typeof archiveChoicesSchema>;

export interface Difference {
  field: string;
  here: string;
  there: string;
}

export interface Conflict {
  kind:
    | 'lot'
    | 'tray'
    | 'fruit'
    | 'rescoring'
    | 'altered'
    | 'same-code'
    | 'tray-elsewhere'
    | 'signed-here'
    | 'signed-there'
    | 'signed-twice'
    | 'reopened'
    | 'two-specifications'
    | 'cannot-merge';
  /** What the kind's sentence names: a tray's time, a fruit's number, another lot's code. */
  about?: Record<string, string | number>;
  differences?: Difference[];
}

/** The conflicts that `keepOurs` settles. */
export const isEditedTwice = ({ kind }: Conflict): boolean => ['lot', 'tray', 'fruit', 'rescoring'].includes(kind);

export interface LotArrival {
  lotId: string;
  code: string;
  /** `older`: this station holds all that the archive does, and more. A lot in `conflict` is left as it was. */
  outcome: 'added' | 'updated' | 'unchanged' | 'older' | 'conflict';
  newFruit: number;
  changedFruit: number;
  /** Frames that are neither here nor in the archive. */
  missingPhotos: number;
  conflicts: Conflict[];
}

export function describeArrival({ outcome, newFruit, changedFruit, missingPhotos }: LotArrival, t: TFunction): string {
  const missing = missingPhotos ? ` ${t('archives.missingPhotos', { n: missingPhotos })}` : '';
  return t(`archives.outcome.${outcome}`, { newFruit, changedFruit }) + missing;
}

/** A field is a column's name, ours or an imported one. Those that people set have names of their own. */
export function describeDifference({ field, here, there }: Difference, t: TFunction): string {
  const names: Record<string, string> = t('archives.fields', { returnObjects: true });
  return t('archives.difference', { field: Object.hasOwn(names, field) ? names[field] : field, here, there });
}

export function describeConflict({ kind, about, differences = [] }: Conflict, t: TFunction): string {
  const details = differences.map((difference) => describeDifference(difference, t));
  return [t(`archives.conflict.${kind}`, { time: '', position: '', code: '', ...about }), ...details].join(' ');
}
