import type { TFunction } from 'i18next';
import type { TraitId } from '@/core/grading/traits';
import { FEWEST_FOR_LIMITS } from '@/core/statistics/control-chart';
import type { LotComparison, Trend } from '../lot-history';
import { type Rows, rangeText } from './agreement-rows';
import { formatTrait } from './format';
import { lotVerdictText } from './verdict-rows';

export function comparisonRows(t: TFunction, trait: TraitId, comparison: LotComparison): Rows {
  const format = (value?: number | null) => formatTrait(trait, value);
  return [
    [
      ...[t('lots.code'), t('history.verdict'), t('lots.fruitCount'), t('history.mean'), t('history.deviation')],
      ...[t('history.median'), t('history.difference', { code: comparison[0].lot.code })],
    ],
    ...comparison.map(({ lot, side }) => [
      ...[lot.code, lotVerdictText(t, lot), String(side?.count ?? 0), format(side?.mean), format(side?.deviation)],
      side ? `${format(side.median)} (${rangeText(t, side.quartiles, format)})` : '–',
      side?.difference ? `${format(side.difference.value)} (${rangeText(t, side.difference.interval, format)})` : '–',
    ]),
  ];
}

export function trendSummary(t: TFunction, trait: TraitId, { lots, chart }: Trend): string {
  if (!chart) return t('history.noLimits', { fewest: FEWEST_FOR_LIMITS, count: lots.length });
  const [centre, low, high] = [chart.centre, chart.low, chart.high].map((value) => formatTrait(trait, value));
  const limits = t('history.limits', { centre, low, high, count: lots.length });
  return chart.signals.some(Boolean) ? limits : `${limits} ${t('history.noSignals')}`;
}
