import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { format } from 'date-fns/format';
import type { PhotoCheck } from '@/contract/backups';
import { translatorFor } from '@/contract/locales/i18n';
import { backUp, backUpOnce, setBackupFolder } from '../../engine/exchange/backup/back-up';
import { needsPinToRestore, restoreBackup, usableStore, verifyBackup } from '../../engine/exchange/backup/restore';
import { readBackupSettings } from '../../engine/exchange/backup/settings';
import { knownBackups, newestBackup, snapshotsAt } from '../../engine/exchange/backup/snapshots';
import { resolveDataDir } from '../../engine/store/data-dir';
import { textTable } from '../text-table';
import { askQa } from '../upkeep/ask-qa';
import { requiredStore, type StationOptions, withBar } from './common';

const t = translatorFor('en');

function tell(text: string, { lostPhotos }: PhotoCheck, lostStatus = 1): void {
  console.log(text);
  if (!lostPhotos) return;
  console.error(t('backups.lostPhotos', { n: lostPhotos }));
  process.exitCode = lostStatus;
}

export async function backUpNow({ to, ...options }: StationOptions & { to?: string }): Promise<void> {
  const store = requiredStore(options);
  const result = await withBar((report) => (to ? backUpOnce(store, path.resolve(to), report) : backUp(store, report)));
  tell(`${t('backups.done', { ...result })}\n${result.path}`, result);
  if (!to && !readBackupSettings(store.dataDir).folder)
    console.error(`${t('backups.noFolder')} See "lyco backup folder".`);
}

export async function backupFolder(
  folder: string | undefined,
  options: StationOptions & { none?: boolean },
): Promise<void> {
  const dataDir = resolveDataDir(options.dataDir);
  if (folder || options.none) {
    await mkdir(dataDir, { recursive: true, mode: 0o700 });
    await setBackupFolder(dataDir, folder ? path.resolve(folder) : null);
  }
  console.log(readBackupSettings(dataDir).folder ?? t('backups.noFolder'));
}

export async function listBackups(folder: string | undefined, options: StationOptions): Promise<void> {
  const dataDir = resolveDataDir(options.dataDir);
  const backups = folder ? await snapshotsAt(path.resolve(folder)) : await knownBackups(dataDir);
  const rows = backups.map((each) => [
    format(each.createdAt, 'yyyy-MM-dd HH:mm'),
    each.computer,
    each.lots,
    each.photos,
    each.path,
  ]);
  process.stdout.write(
    rows.length ? textTable([['made', 'computer', 'lots', 'photos', 'folder'], ...rows]) : `${t('backups.none')}\n`,
  );
  const { failure } = readBackupSettings(dataDir);
  if (failure && !folder) console.error(`${t('backups.failed')} ${failure}`);
}

export async function verify(folder: string | undefined, options: StationOptions): Promise<void> {
  const backup = await newestBackup(resolveDataDir(options.dataDir), folder && path.resolve(folder));
  const result = await withBar((report) => verifyBackup(backup, report));
  tell(`${backup}\n${t('backups.verified', { n: result.photos - result.lostPhotos })}`, result);
}

export async function restore(folder: string | undefined, options: StationOptions): Promise<void> {
  const dataDir = resolveDataDir(options.dataDir);
  const backup = await newestBackup(dataDir, folder && path.resolve(folder));

  const current = usableStore(dataDir);
  if (current && needsPinToRestore(current)) await askQa(current, options.qa);
  current?.db.close();
  const result = await withBar((report) => restoreBackup(dataDir, backup, report));
  const kept = result.replaced ? `\nWhat the station held before is in ${result.replaced}.` : '';
  // The station can run again, whatever photos are missing.
  tell(`${backup}\n${t('backups.restored', { ...result })}${kept}`, result, 0);
}
