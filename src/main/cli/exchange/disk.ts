import { describeBytes, describeRule } from '@/contract/backups';
import { LycoError } from '@/contract/errors';
import { translatorFor } from '@/contract/locales/i18n';
import { diskUse } from '../../engine/exchange/disk-use';
import { expireFrames, previewExpiry } from '../../engine/exchange/expiry';
import { readPreference, writePreference } from '../../engine/exchange/preferences';
import { textTable } from '../text-table';
import { askQa } from '../upkeep/ask-qa';
import { requiredStore, type StationOptions, withBar } from './common';

const t = translatorFor('en');

export function showDiskUse(options: StationOptions): void {
  const store = requiredStore(options);
  const { bytes, ...counts } = diskUse(store);
  const rows = (['database', 'photos', 'backups', 'free'] as const).map((part) => [
    t(`disk.parts.${part}`),
    describeBytes(bytes[part]),
  ]);
  console.log(
    `${store.dataDir}\n${textTable(rows, '  ')}${t('disk.frames', counts)}\n${describeRule(readPreference(store, 'expiry'), t)}`,
  );
}

export async function expire(
  options: StationOptions & { after?: number; withoutBackup?: boolean; never?: boolean; preview?: boolean },
): Promise<void> {
  const { after, withoutBackup, never, preview } = options;
  if (withoutBackup && !after)
    throw new LycoError('bad-input', '--without-backup is part of a rule, so give --after too.');
  const store = requiredStore(options);
  const rule = after ? { days: after, onlyBackedUp: !withoutBackup } : never ? null : readPreference(store, 'expiry');
  if (after && !preview) await askQa(store, options.qa);
  if (!preview) writePreference(store, 'expiry', rule);
  console.log(describeRule(rule, t));
  if (!rule) return;
  const { count, bytes } = preview
    ? previewExpiry(store, rule)
    : await withBar((report) => expireFrames(store, report));
  console.log(t(preview ? 'disk.wouldGo' : 'disk.gone', { n: count, size: describeBytes(bytes) }));
}
