import type { Session } from 'electron';

export function grantBenchHardware(session: Session, origin: string): void {
  session.setPermissionCheckHandler((_page, permission, asking) => permission === 'media' && asking.startsWith(origin));
  session.setPermissionRequestHandler((_page, permission, answer, details) => {
    const wantsSound = 'mediaTypes' in details && details.mediaTypes?.includes('audio');
    answer(permission === 'media' && !wantsSound && details.requestingUrl.startsWith(`${origin}/`));
  });
}
