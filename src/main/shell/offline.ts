import { type Session, session } from 'electron';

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
