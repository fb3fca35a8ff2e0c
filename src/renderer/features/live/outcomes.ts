import { t } from 'i18next';
import type { Outcome } from '@/contract/live';
import type { Sound } from '../../hardware/sounds';
import { formatTrait } from '../../ui/format';

/** What the operator must do comes first. */
export function soundOf({ added, improved, rejected, attention, missed }: Outcome): Sound | undefined {
  if (attention || missed) return 'attention';
  if (rejected) return 'rejected';
  return added || improved ? 'saved' : undefined;
}

export function describeOutcome(
  { added, improved, rejected, cutOff, missed, weighedG }: Outcome,
  hasScale: boolean,
): string {
  const weight = weighedG === undefined ? hasScale && t('live.outcome.notWeighed') : formatTrait('weighedG', weighedG);
  const parts = [
    added && t('live.saved', { count: added }),
    improved && t('live.outcome.improved', { count: improved }),
    rejected && t('live.outcome.rejected', { count: rejected }),
    cutOff && t('live.outcome.cutOff', { count: cutOff }),
    missed && t('live.outcome.missed', { count: missed }),
    added + improved && weight,
  ];
  return parts.filter(Boolean).join(' · ');
}
