import { accessSync, constants, mkdirSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { app, type BrowserWindow, dialog } from 'electron';
import { newSecret } from '../engine/server/access';
import { resolveDataDir } from '../engine/store/data-dir';
import { log, startLog } from '../engine/upkeep/log';
import { freeMegabytes } from '../engine/upkeep/warnings';
import { EngineProcess } from './engine-process';
import { offerRemedies, saveSupportBundle } from './failed-start';
import { showMenu } from './menu';
import { stayOffline } from './offline';
import { printToPdf } from './print';
import { remember } from './remembered';
import { openWindow } from './window';

function run(dataDir: string): void {
  let window: BrowserWindow | undefined;
  const secret = newSecret();
  startLog(dataDir, 'window', secret);
  process.on('uncaughtExceptionMonitor', (error) => log.error(error));
  const engine = new EngineProcess(secret, {
    printToPdf,
    async chooseFolder() {
      const chosen =
        window && (await dialog.showOpenDialog(window, { properties: ['openDirectory', 'createDirectory'] }));
      return chosen?.filePaths[0] ?? null;
    },
    speak(language) {
      remember({ language });
      showMenu(dataDir, saveSupportBundle);
    },
    async onReady(url) {
      await app.whenReady();
      window ??= openWindow(url).on('closed', () => app.quit());
    },
    async onFailed(failure) {
      if (await offerRemedies(failure)) engine.launch();
      else app.quit();
    },
  });
  showMenu(dataDir, saveSupportBundle);
  app.on('second-instance', () => {
    if (window?.isMinimized()) window.restore();
    window?.show();
  });
  app.on('quit', () => engine.stop());
}

/**
 * Chromium's files live with the data, so there is one window for each data folder. Where they cannot, Chromium would
 * take that for a second instance and leave without a word, before the engine could say what is wrong.
 */
function windowFolder(dataDir: string): string {
  const folder = path.join(dataDir, 'window');
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    if (freeMegabytes(folder)) return folder;
  } catch {}
  return mkdtempSync(path.join(tmpdir(), 'lyco-window-'));
}

process.umask(0o077);
stayOffline();
app.setPath('userData', windowFolder(resolveDataDir()));
if (app.requestSingleInstanceLock()) run(resolveDataDir());
else app.quit();
