import { BrowserWindow } from 'electron';
import { grantBenchHardware } from './permissions';

export function openWindow(url: string): BrowserWindow {
  const window = new BrowserWindow({
    width: 1366,
    height: 768,
    minWidth: 1024,
    minHeight: 640,
    show: false,
    autoHideMenuBar: true,
    // Spell checking would download dictionaries.
    webPreferences: { sandbox: true, contextIsolation: true, spellcheck: false, backgroundThrottling: false },
  });
  const page = window.webContents;
  grantBenchHardware(page.session, new URL(url).origin);
  page.session.setSpellCheckerLanguages([]);
  page.setWindowOpenHandler(() => ({ action: 'deny' }));
  page.on('will-navigate', (event) => event.preventDefault());
  page.on('render-process-gone', () => page.reload());
  window.once('ready-to-show', () => window.show());
  void window.loadURL(url);
  return window;
}
