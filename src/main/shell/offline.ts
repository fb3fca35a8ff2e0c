import { app, type Session, session } from 'electron';

/** No name resolves and no proxy is sought, so nothing in Chromium can call out on its own account. */
export function stayOffline(): void {
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND, EXCLUDE 127.0.0.1');
  app.commandLine.appendSwitch('no-proxy-server');
}

/** A session that loads nothing but addresses with this beginning, and what a page makes itself. */
export function offlineSession(partition: string, ...allowed: string[]): Session {
  const own = session.fromPartition(partition);
  const beginnings = [...allowed, 'blob:', 'data:', 'devtools:'];
  own.webRequest.onBeforeRequest(({ url }, answer) =>
    answer({ cancel: !beginnings.some((each) => url.startsWith(each)) }),
  );
  // Spell checking would download dictionaries.
  own.setSpellCheckerLanguages([]);
  return own;
}
