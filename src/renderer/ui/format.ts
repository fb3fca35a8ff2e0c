import { currentLanguage } from '../app/language';

const STYLE = { dateStyle: 'medium', timeStyle: 'short' } as const;
/** In English, the order of day and month is the system's. */
const TIME = { en: new Intl.DateTimeFormat(undefined, STYLE), 'zh-TW': new Intl.DateTimeFormat('zh-TW', STYLE) };

export function formatTime(iso: string): string {
  return TIME[currentLanguage()].format(new Date(iso));
}

export { formatShare, formatTrait } from '@/contract/figures/format';
