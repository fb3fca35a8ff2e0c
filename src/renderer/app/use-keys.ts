import { useEffect, useEffectEvent } from 'react';

/**
 * Shortcuts by lower-case key name. They come before a focused button, so that a pedal always captures, but never
 * before typing or an open list. While a dialog is open only its own shortcuts work.
 */
export function useKeys(actions: Record<string, () => void>, { inDialog = false } = {}): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const action = actions[(event.ctrlKey || event.metaKey ? 'ctrl+' : '') + event.key.toLowerCase()];
    const isTyping = event.target instanceof Element && event.target.closest('input, textarea, [role=listbox]');
    if (!action || isTyping || event.altKey || inDialog !== !!document.querySelector('[role=dialog]')) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat || event.key.startsWith('Arrow')) action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    addEventListener('keydown', listener, true);
    return () => removeEventListener('keydown', listener, true);
  }, []);
}
