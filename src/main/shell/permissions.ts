import { dialog, type SerialPort, type Session } from 'electron';

/** Chromium has had both names for keeping the screen on. */
const ALLOWED: string[] = ['media', 'serial', 'screen-wake-lock', 'wake-lock'];

/** Electron has no chooser of its own. An empty id tells the page that there is no port. */
async function choosePort(ports: SerialPort[]): Promise<string> {
  if (ports.length < 2) return ports[0]?.portId ?? '';
  const names = ports.map(({ portName, displayName }) => [portName, displayName].filter(Boolean).join(' '));
  const { response } = await dialog.showMessageBox({
    message: 'Scale · 磅秤',
    buttons: [...names, '✕'],
    cancelId: names.length,
  });
  return ports[response]?.portId ?? '';
}

/** The station's own page may use cameras and serial ports, and keep the screen on. Nothing else is granted. */
export function grantBenchHardware(session: Session, origin: string): void {
  const isOwn = (url: string) => url === origin || url.startsWith(`${origin}/`);
  session.setPermissionCheckHandler((_page, permission, asking) => ALLOWED.includes(permission) && isOwn(asking));
  session.setPermissionRequestHandler((_page, permission, answer, details) => {
    const wantsSound = 'mediaTypes' in details && details.mediaTypes?.includes('audio');
    answer(ALLOWED.includes(permission) && !wantsSound && isOwn(details.requestingUrl));
  });
  // So the scale's port is found again after a restart, without being chosen again.
  session.setDevicePermissionHandler((device) => device.deviceType === 'serial' && isOwn(device.origin));
  session.on('select-serial-port', (event, ports, _page, answer) => {
    event.preventDefault();
    void choosePort(ports).then(answer);
  });
}
