import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { LotJudgement } from '@/contract/specifications';
import type { Presentation } from '@/core/pose/pose';
import { useEngine } from '../../app/queries';
import { formatShare } from '../../ui/format';
import { UnverifiedBadge } from '../varieties/VarietiesScreen';
import { type Share, ShareBars } from './ShareBars';

export function verdictShares({ verdicts }: LotJudgement): Share[] {
  return (['accepted', 'rejected', 'not-measurable'] as const).map((verdict) => ({
    name: t(`verdict.${verdict}`),
    count: verdicts[verdict],
  }));
}

export function LotConformity({ lotId, presentation }: { lotId: string; presentation: Presentation }): ReactNode {
  const judgement = useEngine('judgement', { lotId, presentation }).data;
  if (!judgement) return null;
  const { under, aspects, sizeClasses } = judgement;
  const { name, verified } = under.specification;
  const classes = sizeClasses
    .filter(({ count }) => count)
    .map((each) => ({ name: each.name ?? t('conformity.noClass'), count: each.count }));
  return (
    <section className="card conformity" aria-label={t('lots.conformity')}>
      <div className="stack">
        <h2>
          {name}, {t('varieties.version', { version: under.version })} <UnverifiedBadge verified={verified} />
        </h2>
        <table className="compact">
          <tbody>
            {aspects.map(({ aspect, measured, off, tolerance, state }) => (
              <tr key={aspect}>
                <th scope="row">{t(`aspect.${aspect}`)}</th>
                <td>
                  {t('conformity.off', {
                    off,
                    measured,
                    share: measured ? formatShare(off / measured, 1) : '–',
                    tolerance,
                  })}
                </td>
                <td>
                  <strong>{t(`conformity.state.${state}`)}</strong>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        <p className="muted small">{t('conformity.notAGrade')}</p>
      </div>
      <ShareBars title={t('lots.fruitCount')} shares={verdictShares(judgement)} />
      {classes.length > 0 && <ShareBars title={t('conformity.sizeClasses')} shares={classes} />}
    </section>
  );
}
