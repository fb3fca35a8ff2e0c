import { TRAITS, type TraitId } from '@/core/grading/traits';

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function formatTime(iso: string): string {
  return TIME.format(new Date(iso));
}

export function formatTrait(id: TraitId, value: number | null | undefined): string {
  if (value === undefined || value === null) return '–';
  const { decimals, unit } = TRAITS[id];
  return `${value.toFixed(decimals)}${unit && unit !== '°' ? ' ' : ''}${unit}`;
}

export function formatShare(share: number, decimals = 0): string {
  return `${(share * 100).toFixed(decimals)}%`;
}
