import { TRAITS, type TraitId } from '@/core/grading/traits';

/** A spread is often finer than the trait is reported, so it can ask for `moreDecimals`. */
export function formatTrait(id: TraitId, value: number | null | undefined, moreDecimals = 0): string {
  if (value === undefined || value === null) return '–';
  const { decimals, unit } = TRAITS[id];
  return `${value.toFixed(decimals + moreDecimals)}${unit && unit !== '°' ? ' ' : ''}${unit}`;
}

export function formatShare(share: number, decimals = 0): string {
  return `${(share * 100).toFixed(decimals)}%`;
}
