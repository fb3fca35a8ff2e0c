import path from 'node:path';
import { BrowserWindow, type Rectangle, screen } from 'electron';
import { INSTALL_ROOT } from '../engine/install-root';
import { log } from '../engine/upkeep/log';
import { offlineSession } from './offline';
import { grantBenchHardware } from './permissions';
import { remember, remembered } from './remembered';

/** The screen that the window was on may have been unplugged since. */
function isOnScreen(bounds: Rectangle): boolean {
  const { x, y, width, height } = screen.getDisplayMatching(bounds).workArea;
  const [across, down] = [bounds.x + bounds.width / 2 - x, bounds.y + bounds.height / 2 - y];
  return across > 0 && across < width && down > 0 && down < height;
}

export function openWindow(url: string): BrowserWindow {
  const { origin } = new URL(url);
  const { bounds, isMaximised, isFullScreen } = remembered();
  const session = offlineSession('', `${origin}/`, `${origin.replace('http', 'ws')}/`);
  grantBenchHardware(session, origin);
  const window = new BrowserWindow({
    ...(bounds && isOnScreen(bounds) ? bounds : { width: 1366, height: 768 }),
    minWidth: 1024,
    minHeight: 640,
    icon: path.join(INSTALL_ROOT, 'resources', 'icon.png'),
    show: false,
    autoHideMenuBar: true,
    webPreferences: { session, sandbox: true, contextIsolation: true, spellcheck: false, backgroundThrottling: false },
  });
  const page = window.webContents;
  page.setWindowOpenHandler(() => ({ action: 'deny' }));
  page.on('will-navigate', (event) => event.preventDefault());
  page.on('render-process-gone', (_event, { reason }) => {
    log.error(`The page is gone (${reason}), and is loaded again.`);
    page.reload();
  });
  window.once('ready-to-show', () => {
    if (isMaximised) window.maximize();
    if (isFullScreen) window.setFullScreen(true);
    window.show();
  });
  window.on('close', () =>
    remember({
      bounds: window.getNormalBounds(),
      isMaximised: window.isMaximized(),
      isFullScreen: window.isFullScreen(),
    }),
  );
  void window.loadURL(url);
  return window;
}
