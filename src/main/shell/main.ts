import path from 'node:path';
import { app, type BrowserWindow, dialog, Menu } from 'electron';
import { resolveDataDir } from '../engine/store/data-dir';
import { EngineProcess } from './engine-process';
import { printToPdf } from './print';
import { openWindow } from './window';

function run(): void {
  let window: BrowserWindow | undefined;
  // Electron's own menu links to the web.
  Menu.setApplicationMenu(Menu.buildFromTemplate([{ role: 'fileMenu' }, { role: 'editMenu' }, { role: 'viewMenu' }]));
  const engine = new EngineProcess({
    printToPdf,
    async chooseFolder() {
      const chosen =
        window && (await dialog.showOpenDialog(window, { properties: ['openDirectory', 'createDirectory'] }));
      return chosen?.filePaths[0] ?? null;
    },
    async onReady(url) {
      await app.whenReady();
      window = openWindow(url);
    },
    async onFailed(message) {
      console.error(message);
      await app.whenReady();
      dialog.showErrorBox('Lyco cannot run', message);
      app.quit();
    },
  });
  app.on('second-instance', () => window?.show());
  app.on('window-all-closed', () => app.quit());
  app.on('quit', () => engine.stop());
}

// Chromium's files live with the data, so there is one window for each data folder.
app.setPath('userData', path.join(resolveDataDir(), 'window'));
if (app.requestSingleInstanceLock()) run();
else app.quit();
