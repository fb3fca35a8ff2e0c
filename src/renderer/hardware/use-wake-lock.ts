import { useEffect } from 'react';

/** Keeps the screen on. An operator who works hands-free touches nothing that would. */
export function useWakeLock(isWanted: boolean): void {
  useEffect(() => {
    if (!isWanted) return undefined;
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    // The system takes the lock back whenever the page is hidden, and may refuse it.
    const request = () => {
      if (!document.hidden) lock = navigator.wakeLock?.request('screen').catch(() => undefined);
    };
    request();
    document.addEventListener('visibilitychange', request);
    return () => {
      document.removeEventListener('visibilitychange', request);
      void lock?.then((held) => held?.release());
    };
  }, [isWanted]);
}
