import { t } from 'i18next';
import { CircleCheck, CircleHelp, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LotJudgement } from '@/contract/specifications';
import type { Presentation } from '@/core/pose/pose';
import type { AspectResult } from '@/core/statistics/lot-conformity';
import { useEngine } from '../../app/queries';
import { formatShare } from '../../ui/format';
import { UnverifiedBadge } from '../varieties/VarietiesScreen';
import { type Share, ShareBars } from './ShareBars';
import './conformity.css';

import { sum } from '@/core/numbers';

const MOST_MORE_EARLY = 200;
const VERDICT_ICONS = { pass: CircleCheck, fail: CircleX, undecided: CircleHelp };

export function verdictShares({ verdicts }: LotJudgement): Share[] {
  return (['accepted', 'rejected', 'not-measurable'] as const).map((verdict) => ({
    name: t(`verdict.${verdict}`),
    count: verdicts[verdict],
  }));
}

/** The estimate is rough, and must not look exact. */
function roundedUp(count: number): number {
  const step = count > 200 ? 50 : count > 20 ? 10 : 1;
  return Math.ceil(count / step) * step;
}

function describeVerdict({ verdict, more, aspects, verdicts, under }: LotJudgement): string {
  const named = (state: AspectResult['state']) =>
    aspects
      .filter((each) => each.state === state)
      .map(({ aspect }) => t(`aspect.${aspect}`))
      .join(' · ');
  if (verdict === 'pass') return t('lotVerdict.pass');
  if (verdict === 'fail') return t('conformity.because', { verdict: t('lotVerdict.fail'), aspects: named('over') });
  const unmeasurable = named('unmeasurable');
  const short = under.specification.sampleSize - sum(Object.values(verdicts));
  // A handful of fruit near the tolerance would ask for thousands more, and a few more fruit change that.
  if (short > 0 && !unmeasurable && (more ?? Infinity) > MOST_MORE_EARLY)
    return t('conformity.atLeast', { count: short });
  if (more !== null) return t('conformity.more', { count: roundedUp(more) });
  return unmeasurable
    ? t('conformity.because', { verdict: t('conformity.state.unmeasurable'), aspects: unmeasurable })
    : t('conformity.tooClose');
}

export function LotVerdict({ judgement }: { judgement: LotJudgement }): ReactNode {
  const Icon = VERDICT_ICONS[judgement.verdict];
  return (
    <output className="lot-verdict" data-verdict={judgement.verdict} aria-label={t('conformity.verdict')}>
      <Icon aria-hidden /> {describeVerdict(judgement)}
    </output>
  );
}

/** The interval as a bar, against a tick at the tolerance. */
function IntervalBar({ interval: [low, high], tolerance }: AspectResult): ReactNode {
  const widest = Math.min(1, Math.max(high, tolerance / 40));
  const at = (share: number) => `${(100 * share) / widest}%`;
  return (
    <div className="interval-bar" aria-hidden>
      <i style={{ left: at(low), width: at(high - low) }} />
      <b style={{ left: at(tolerance / 100) }} />
    </div>
  );
}

function AspectRow(result: AspectResult): ReactNode {
  const { aspect, measured, unmeasured, off, tolerance, state, interval } = result;
  const [low, high] = interval.map((share) => formatShare(share, 1));
  return (
    <tr>
      <th scope="row">{t(`aspect.${aspect}`)}</th>
      <td>
        {t('conformity.off', { off, measured, tolerance, share: measured ? formatShare(off / measured, 1) : '–' })}
        {unmeasured > 0 && <div className="muted">{t('conformity.unmeasured', { count: unmeasured })}</div>}
      </td>
      <td>
        {t('conformity.interval', { low, high })}
        <IntervalBar {...result} />
      </td>
      <td>
        <strong>{t(`conformity.state.${state}`)}</strong>
      </td>
    </tr>
  );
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
        <div className="row">
          <LotVerdict judgement={judgement} />
          <h2>
            {name}, {t('varieties.version', { version: under.version })} <UnverifiedBadge verified={verified} />
          </h2>
        </div>
        <table className="compact">
          <tbody>
            {aspects.map((result) => (
              <AspectRow key={result.aspect} {...result} />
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
