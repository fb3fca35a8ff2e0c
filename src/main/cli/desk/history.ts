import { formatTrait } from '@/contract/figures/format';
import { comparisonRows, trendSummary } from '@/contract/figures/history-rows';
import { lotVerdictText } from '@/contract/figures/verdict-rows';
import {
  comparisonQuerySchema,
  type HistoryQuery,
  historyQuerySchema,
  type LotSummary,
  trendQuerySchema,
} from '@/contract/lot-history';
import { validate } from '@/contract/validate';
import type { TraitId } from '@/core/grading/traits';
import { compareLots, lotHistory, varietyTrend } from '../../engine/services/desk/history';
import { requiredStore } from '../exchange/common';
import { textTable } from '../text-table';
import { type DeskOptions, lotIdOf, print, t, voice } from './desk';

type ListOptions = DeskOptions & Partial<HistoryQuery> & { unsigned?: boolean; newest?: boolean };
type TraitOptions = DeskOptions & { trait: TraitId; cut?: boolean };

const presentationOf = ({ cut }: TraitOptions) => (cut ? 'cut' : 'whole');

function rowOf(lot: LotSummary): (string | number)[] {
  const { code, variety, grower, plot, lastAt, operators, fruit, doubtful, signedRevision } = lot;
  const state = [doubtful && 'calibration in doubt', signedRevision && `signed ${signedRevision}`].filter(Boolean);
  const origin = [variety, grower, plot, voice.time(lastAt), operators.join(', ')];
  return [code, ...origin, fruit, lotVerdictText(t, lot), state.join(', ')];
}

export async function listLots(words: string[], options: ListOptions): Promise<void> {
  const query = validate(historyQuerySchema, {
    ...options,
    search: words.join(' '),
    signed: options.unsigned ? false : options.signed,
    order: options.newest ? 'newest' : 'exceptions',
  });
  const page = await lotHistory(requiredStore(options), query);
  const header = ['Lot', 'Variety', 'Grower', 'Plot', 'Graded', 'Operator', 'Fruit', 'Verdict', 'State'];
  print(options, page, () =>
    page.total
      ? `${textTable([header, ...page.items.map(rowOf)])}${page.items.length} of ${page.total} lots.\n`
      : 'No lot matches.\n',
  );
}

export async function compare(codes: string[], options: TraitOptions): Promise<void> {
  const store = requiredStore(options);
  const ids = codes.map((code) => lotIdOf(store, code, options));
  const query = validate(comparisonQuerySchema, { ids, trait: options.trait, presentation: presentationOf(options) });
  const comparison = await compareLots(store, query);
  print(
    options,
    comparison,
    () => `${t(`trait.${query.trait}`)}\n${textTable(comparisonRows(t, query.trait, comparison))}`,
  );
}

export async function trend(variety: string, options: TraitOptions): Promise<void> {
  const query = validate(trendQuerySchema, { ...options, variety, presentation: presentationOf(options) });
  const result = await varietyTrend(requiredStore(options), query);
  const rows = result.lots.map(({ code, at, count, mean, deviation }, i) => {
    const signal = result.chart?.signals[i];
    const figures = [mean, deviation].map((value) => formatTrait(query.trait, value));
    return [code, voice.time(at), count, ...figures, signal ? t(`history.signal.${signal}`) : ''];
  });
  const header = ['Lot', 'Graded', 'Fruit', 'Mean', 'SD', 'Signal'];
  print(options, result, () =>
    rows.length
      ? `${t(`trait.${query.trait}`)}\n${textTable([header, ...rows])}${trendSummary(t, query.trait, result)}\n`
      : `${t('history.trendEmpty')}.\n`,
  );
}
