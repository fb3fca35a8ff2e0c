import { existsSync } from 'node:fs';
import path from 'node:path';
import { app, dialog, Menu, type MenuItemConstructorOptions, shell } from 'electron';
import { version } from '../../../package.json';
import { INSTALL_ROOT } from '../engine/install-root';
import { wording } from './wording';

const NOTICES = path.join(INSTALL_ROOT, 'out', 'THIRD-PARTY-NOTICES.txt');
const EDIT_ROLES = ['undo', 'redo', 'cut', 'copy', 'paste', 'selectAll'] as const;
const VIEW_ROLES = ['togglefullscreen', 'zoomIn', 'zoomOut', 'resetZoom', 'reload'] as const;

/** In place of Electron's own menu, which links to the web and opens the developer tools. */
export function showMenu(dataDir: string, saveSupportBundle: () => void): void {
  const words = wording();
  const about = () =>
    dialog.showMessageBox({
      title: words.about,
      message: `Lyco ${version}`,
      detail: `Electron ${process.versions.electron}`,
    });
  const menus: MenuItemConstructorOptions[] = [
    {
      label: words.file,
      submenu: [
        { label: words.openData, click: () => shell.openPath(dataDir) },
        { type: 'separator' },
        { role: 'quit', label: words.quit },
      ],
    },
    { label: words.edit, submenu: EDIT_ROLES.map((role) => ({ role, label: words[role] })) },
    { label: words.view, submenu: VIEW_ROLES.map((role) => ({ role, label: words[role] })) },
    {
      label: words.help,
      submenu: [
        { label: words.saveSupport, click: saveSupportBundle },
        { label: words.notices, visible: existsSync(NOTICES), click: () => shell.openPath(NOTICES) },
        { label: words.about, click: about },
      ],
    },
  ];
  const own: MenuItemConstructorOptions[] = process.platform === 'darwin' ? [{ role: 'appMenu', label: app.name }] : [];
  Menu.setApplicationMenu(Menu.buildFromTemplate([...own, ...menus]));
}
