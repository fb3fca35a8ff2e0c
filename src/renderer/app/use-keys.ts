import { useEffect, useEffectEvent } from 'react';
import { characterOf } from '@/core/hardware/physical-keys';
import { addShortcuts, listenForScans } from '../hardware/key-router';

/** An input method reports every key as "Process", so then the key's place names it. */
function nameOf({ key, code, shiftKey, ctrlKey, metaKey }: KeyboardEvent): string {
  const typed = key === 'Process' ? (characterOf({ code, key, shiftKey, capsLock: false }) ?? key) : key;
  return (ctrlKey || metaKey ? `ctrl+${shiftKey ? 'shift+' : ''}` : '') + typed.toLowerCase();
}

/**
 * Shortcuts by lower-case key name, or by physical name as in `KeyB`. They come before a focused button, so that a
 * pedal always captures, but never before typing or an open list. While a dialog is open only its own shortcuts work.
 */
export function useKeys(actions: Record<string, () => void>, { inDialog = false } = {}): void {
  const find = useEffectEvent((event: KeyboardEvent) =>
    inDialog === !!document.querySelector('[role=dialog]')
      ? (actions[event.code] ?? actions[nameOf(event)])
      : undefined,
  );
  useEffect(() => addShortcuts((event) => find(event)), []);
}

export function useScans(onScan: (code: string) => void): void {
  const listener = useEffectEvent(onScan);
  useEffect(() => listenForScans((code) => listener(code)), []);
}
