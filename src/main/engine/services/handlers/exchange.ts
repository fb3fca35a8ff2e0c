import type { HandlersOf } from '@/contract/api';
import type { EXCHANGE_CALLS } from '@/contract/calls/exchange';
import { setBackupFolder } from '../../exchange/backup/back-up';
import { readBackupSettings } from '../../exchange/backup/settings';
import { knownBackups } from '../../exchange/backup/snapshots';
import { readVariables, saveVariables } from '../../exchange/exports/variables';
import { readPreference, writePreference } from '../../exchange/preferences';
import { inWorker, runningTasks, type Work } from '../../exchange/tasks';
import { exportOutcome, importUpload, prepareExport } from '../../exchange/transfers';
import { canChooseFolder, chooseFolder } from '../../host/host';
import { found } from '../../store/database';
import { requireQa } from '../qa-guard';
import type { Station } from '../station';

export function exchangeHandlers(station: Station): HandlersOf<typeof EXCHANGE_CALLS> {
  const { store } = station;
  const { dataDir } = store;
  /** Work that fails part of the way may have changed something too. */
  const announced = <T>(work: Promise<T>) => work.finally(() => station.announce(null));
  const backupWork = <T>(work: Work<T>) => announced(inWorker(store, work, 'backup'));
  const pathOf = async (name: string) =>
    found(
      (await knownBackups(dataDir)).find((each) => each.name === name),
      'backup',
    ).path;

  return {
    prepareExport: (request) => prepareExport(store, request),
    exportOutcome: ({ id }) => exportOutcome(id),
    variables: () => readVariables(store),
    saveVariables: (changes) => station.announce(saveVariables(store, changes)),
    importArchive({ id, ...choices }) {
      if (choices.keepOurs || choices.reopen) requireQa(store);
      return announced(importUpload(store, id, choices));
    },
    taskProgress: ({ task }) => runningTasks.get(task)?.read() ?? null,
    cancelTask: ({ task }) => {
      runningTasks.get(task)?.cancel();
      return null;
    },

    async backups() {
      const { folder, last, failure } = readBackupSettings(dataDir);
      return { folder, last, failure, canChooseFolder: canChooseFolder(), backups: await knownBackups(dataDir) };
    },
    backupHealth() {
      const { folder, last, failure } = readBackupSettings(dataDir);
      return failure || last?.lostPhotos ? 'failed' : folder ? 'good' : 'no-folder';
    },
    async chooseBackupFolder() {
      const folder = await chooseFolder();
      if (folder) await setBackupFolder(dataDir, folder);
      return station.announce(folder);
    },
    backUp: () => backupWork((jobs) => jobs.backUp()),
    verifyBackup: ({ name }) => backupWork(async (jobs) => jobs.verifyBackup(await pathOf(name))),
    restoreBackup({ name }) {
      requireQa(store);
      return backupWork(async (jobs) => jobs.restoreBackup(await pathOf(name)));
    },

    diskUse: () => inWorker(store, (jobs) => jobs.diskUse()),
    expiryRule: () => readPreference(store, 'expiry'),
    previewExpiry: (rule) => inWorker(store, (jobs) => jobs.previewExpiry(rule)),
    setExpiryRule({ rule }) {
      if (rule) requireQa(store);
      writePreference(store, 'expiry', rule);
      return rule ? backupWork((jobs) => jobs.expireFrames()) : station.announce({ count: 0, bytes: 0 });
    },
  };
}
