import type { TFunction } from 'i18next';
import type { AspectResult } from '@/core/statistics/lot-conformity';
import type { LotSummary } from '../lot-history';
import { rangeText } from './agreement-rows';
import { formatShare } from './format';

export function lotVerdictText(t: TFunction, { verdict, fruit }: Pick<LotSummary, 'verdict' | 'fruit'>): string {
  return verdict ? t(`lotVerdict.${verdict}`) : t(fruit ? 'history.noSpecification' : 'history.noFruit');
}

export function aspectHeader(t: TFunction): string[] {
  return (['aspect', 'off', 'unmeasured', 'inLot', 'allowed', 'finding'] as const).map((id) => t(`findings.${id}`));
}

export function aspectCells(t: TFunction, result: AspectResult): string[] {
  const { aspect, off, measured, unmeasured, interval, tolerance, state } = result;
  const share = (value: number) => formatShare(value, 1);
  return [
    t(`aspect.${aspect}`),
    measured ? `${off} / ${measured} (${share(off / measured)})` : '–',
    String(unmeasured),
    measured ? rangeText(t, interval, share) : '–',
    `${tolerance}%`,
    t(`conformity.state.${state}`),
  ];
}
