import type { TFunction } from 'i18next';
import { z } from 'zod';

export interface Backup {
  /** The name of its folder. */
  name: string;
  /** `local`: in the data folder. `replaced`: what the station held before a restore. */
  place: 'chosen' | 'local' | 'replaced';
  createdAt: string;
  /** The name of the computer that made it. */
  computer: string;
  isOwn: boolean;
  lots: number;
  photos: number;
}

export interface PhotoCheck {
  photos: number;
  /** Those that were missing or damaged, and could not be had from anywhere. */
  lostPhotos: number;
}

export interface BackupResult extends PhotoCheck {
  path: string;
  copiedPhotos: number;
}

export interface BackupState {
  folder: string | null;
  canChooseFolder: boolean;
  last: { at: string; lostPhotos: number } | null;
  /** Why the latest attempt failed, if it did. */
  failure: string | null;
  /** Newest first. */
  backups: Backup[];
}

export const FEWEST_EXPIRY_DAYS = 7;

export const expiryRuleSchema = z.object({
  days: z
    .int('Give the age as a whole number of days.')
    .min(FEWEST_EXPIRY_DAYS, `Frames must be kept for at least ${FEWEST_EXPIRY_DAYS} days.`)
    .max(36_500),
  /** A frame goes only once the chosen backup folder has been seen to hold it intact. */
  onlyBackedUp: z.boolean().default(true),
});
export type ExpiryRule = z.output<typeof expiryRuleSchema>;

export interface Frames {
  count: number;
  bytes: number;
}

export interface DiskUse {
  bytes: Record<'database' | 'photos' | 'backups' | 'free', number>;
  photos: number;
  expiredPhotos: number;
}

export function describeBytes(bytes: number): string {
  return bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`;
}

export function describeRule(rule: ExpiryRule | null, t: TFunction): string {
  return rule
    ? t(rule.onlyBackedUp ? 'disk.rule.backedUp' : 'disk.rule.always', { days: rule.days })
    : t('disk.rule.none');
}
