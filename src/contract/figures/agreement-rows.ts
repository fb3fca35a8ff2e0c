import type { TFunction } from 'i18next';
import type { Agreement } from '@/core/statistics/agreement';
import type { Interval } from '@/core/statistics/quantiles';
import type { RepeatResult, Rescoring } from '../lot-findings';
import { formatShare, formatTrait } from './format';

/** The first row is the header. */
export type Rows = string[][];

/** Under this, the two readings are hardly of the same fruit. */
const DOUBTFUL_PAIRING = 0.5;

export function rangeText(t: TFunction, [low, high]: Interval, format: (value: number) => string): string {
  return t('findings.range', { low: format(low), high: format(high) });
}

function kappaText(t: TFunction, { kappa, kappaInterval }: Agreement): string {
  if (kappa === null) return t('agreement.oneClass');
  const format = (value: number) => value.toFixed(2);
  return kappaInterval ? `${format(kappa)} (${rangeText(t, kappaInterval, format)})` : format(kappa);
}

export function rescoringRows(t: TFunction, { note, ripeness }: NonNullable<Rescoring['result']>): Rows {
  const rowOf = (name: string, agreement: Agreement | null) => {
    if (!agreement) return [name, '0', '–', '–', '–'];
    const { count, same, sameInterval, withinOne } = agreement;
    const sameText = `${formatShare(same / count)} (${rangeText(t, sameInterval, formatShare)})`;
    return [name, String(count), sameText, formatShare(withinOne / count), kappaText(t, agreement)];
  };
  return [
    [t('lots.trait'), t('lots.fruitCount'), t('agreement.same'), t('agreement.withinOne'), t('agreement.kappa')],
    rowOf(t('lots.blossomEnd'), note),
    rowOf(t('lots.ripeness'), ripeness),
  ];
}

export function repeatRows(t: TFunction, { traits }: RepeatResult): Rows {
  return [
    [t('lots.trait'), t('lots.fruitCount'), t('agreement.deviation'), t('agreement.limit'), t('agreement.bias'), 'ICC'],
    ...traits.map(({ trait, count, deviation, limit, bias, biasInterval, intraclass }) => {
      const format = (value: number) => formatTrait(trait, value, 1);
      const biasText = `${format(bias)} (${rangeText(t, biasInterval, format)})`;
      const share = intraclass?.toFixed(3) ?? '–';
      return [t(`trait.${trait}`), String(count), format(deviation), format(limit), biasText, share];
    }),
  ];
}

export function repeatLines(t: TFunction, { otherCode: code, cameras, pairs, note, traits }: RepeatResult): string[] {
  const [first, second] = cameras.map((names) => names.join(t('findings.comma')) || t('agreement.photos'));
  const isDoubtful = traits.every(({ intraclass }) => (intraclass ?? 1) < DOUBTFUL_PAIRING);
  return [
    t('agreement.placed', { count: pairs.length, code, first, second }),
    ...(note ? [t('agreement.sameNote', { same: note.same, count: note.count })] : []),
    ...(traits.length && isDoubtful ? [t('agreement.doubtfulOrder')] : []),
  ];
}
