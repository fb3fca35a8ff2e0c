import { BrowserWindow, type Session } from 'electron';

function grantCameraOnly(session: Session, origin: string): void {
  session.setPermissionCheckHandler((_page, permission, asking) => permission === 'media' && asking.startsWith(origin));
  session.setPermissionRequestHandler((_page, permission, answer, details) => {
    const wantsSound = 'mediaTypes' in details && details.mediaTypes?.includes('audio');
    answer(permission === 'media' && !wantsSound && details.requestingUrl.startsWith(`${origin}/`));
  });
}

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
  grantCameraOnly(page.session, new URL(url).origin);
  page.session.setSpellCheckerLanguages([]);
  page.setWindowOpenHandler(() => ({ action: 'deny' }));
  page.on('will-navigate', (event) => event.preventDefault());
  page.on('render-process-gone', () => page.reload());
  window.once('ready-to-show', () => window.show());
  void window.loadURL(url);
  return window;
}
