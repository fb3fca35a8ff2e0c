import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { isSameDay } from 'date-fns/isSameDay';
import type { Station } from '../services/station';
import type { Store } from '../store/store';
import { readBackupSettings } from './backup/settings';
import { SNAPSHOTS, snapshotsIn } from './backup/snapshots';
import { readPreference } from './preferences';
import { inWorker, runningTasks } from './tasks';

/** The first minutes belong to the operator who is waiting for the bench. */
const QUIET_START_S = 120;

/** Once on each calendar day, whichever way the clock has moved. While the chosen folder fails, the data folder serves. */
export async function backUpIfDue(store: Store): Promise<void> {
  const isToday = (time?: string) => !!time && isSameDay(time, store.now());
  const { last, folder } = readBackupSettings(store.dataDir);
  if (isToday(last?.at) || runningTasks.has('backup') || !store.db.prepare('SELECT 1 FROM lots').get()) return;
  try {
    await inWorker(store, (jobs) => jobs.sweep().then(jobs.backUp), 'backup');
  } catch (error) {
    const local = await snapshotsIn(path.join(store.dataDir, SNAPSHOTS));
    const isWanted =
      folder && readBackupSettings(store.dataDir).failure && !local.some(({ createdAt }) => isToday(createdAt));
    if (isWanted) await inWorker(store, (jobs) => jobs.backUpLocally(), 'backup');
    throw error;
  }
}

async function dailyBackup(station: Station): Promise<void> {
  await pause(Math.max(0, QUIET_START_S - process.uptime()) * 1000, undefined, { ref: false });
  await backUpIfDue(station.store).finally(() => station.announce(null));
}

async function expiry({ store }: Station): Promise<void> {
  if (readPreference(store, 'expiry') && !runningTasks.has('backup'))
    await inWorker(store, (jobs) => jobs.expireFrames(), 'backup');
}

export const EXCHANGE_CHORES: ((station: Station) => Promise<void>)[] = [dailyBackup, expiry];
