import type { Language } from './languages';
import { messages } from './zh-TW/messages';

const SLOT = /\{(\d+)\}/g;

function patternOf(template: string): RegExp {
  const literals = template.split(/\{\d+\}/).map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${literals.join('(.*?)')}$`, 's');
}

/** The most specific first, so that a short template cannot swallow a longer one's message. */
const TEMPLATES = Object.entries(messages)
  .sort(([a], [b]) => b.replace(SLOT, '').length - a.replace(SLOT, '').length)
  .map(([english, chinese]) => ({ pattern: patternOf(english), chinese }));

/**
 * The engine words its messages once, in English, for the command line and the logs. A page finds the template
 * that a message was made from. Values are translated in turn, since one message often holds another.
 */
export function translateMessage(message: string, language: Language): string {
  if (language === 'en') return message;
  for (const { pattern, chinese } of TEMPLATES) {
    const values = pattern.exec(message)?.slice(1);
    if (values)
      return chinese.replace(SLOT, (_slot, index) => translateMessage(values[Number(index)].trim(), language));
  }
  const [, first, rest] = /^(.+?\.) ([A-Z].+)$/s.exec(message) ?? [];
  const parts = first ? [first, rest].map((part) => translateMessage(part, language)) : [];
  return first && parts[0] !== first ? parts.join('') : message;
}
