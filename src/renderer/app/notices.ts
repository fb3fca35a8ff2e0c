import { Cell } from './cell';
import { errorText } from './error-text';

export interface Notice {
  kind: 'done' | 'problem';
  text: string;
  action?: { label: string; run(): void };
}

const SHOWN_MS = { done: 4000, problem: 10_000 };

export const notice = new Cell<Notice | undefined>(undefined);

export function notify(kind: Notice['kind'], text: string, action?: Notice['action']): void {
  const shown = { kind, text: kind === 'problem' ? errorText(text) : text, action };
  notice.set(shown);
  setTimeout(() => notice.get() === shown && notice.set(undefined), SHOWN_MS[action ? 'problem' : kind]);
}
