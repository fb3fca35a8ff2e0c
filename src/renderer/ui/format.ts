import { TRAITS, type TraitId } from '@/core/grading/traits';

import { currentLanguage } from '../app/language';

const STYLE = { dateStyle: 'medium', timeStyle: 'short' } as const;
/** In English, the order of day and month is the system's. */
const TIME = { en: new Intl.DateTimeFormat(undefined, STYLE), 'zh-TW': new Intl.DateTimeFormat('zh-TW', STYLE) };

export function formatTime(iso: string): string {
  return TIME[currentLanguage()].format(new Date(iso));
}

export function formatTrait(id: TraitId, value: number | null | undefined): string {
  if (value === undefined || value === null) return '–';
  const { decimals, unit } = TRAITS[id];
  return `${value.toFixed(decimals)}${unit && unit !== '°' ? ' ' : ''}${unit}`;
}

export function formatShare(share: number, decimals = 0): string {
  return `${(share * 100).toFixed(decimals)}%`;
}
