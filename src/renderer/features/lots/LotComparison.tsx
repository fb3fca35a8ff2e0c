import { t } from 'i18next';
import { Columns3 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Histogram } from '@/contract/figures/Histogram';
import { comparisonRows } from '@/contract/figures/history-rows';
import { type LotComparison as Comparison, MOST_COMPARED } from '@/contract/lot-history';
import type { TraitId } from '@/core/grading/traits';
import { useEngine } from '../../app/queries';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/Choices';
import { Loaded, Placeholder } from '../../ui/States';
import { PresentationSegments } from '../settings/BenchSetupControls';
import { changeView, useHistoryView } from './history-view';
import { RipenessMeter } from './LotList';
import { traitOptions, VerdictBadge } from './parts';

export function TraitControls(): ReactNode {
  const { trait, presentation } = useHistoryView();
  return (
    <>
      <Select
        label={t('lots.trait')}
        options={traitOptions()}
        value={trait}
        onChange={(next) => changeView({ trait: next })}
      />
      <PresentationSegments value={presentation} onChange={(next) => changeView({ presentation: next })} />
    </>
  );
}

function ComparisonTable({ trait, comparison }: { trait: TraitId; comparison: Comparison }): ReactNode {
  const [[code, verdict, ...figures], ...rows] = comparisonRows(t, trait, comparison);
  const shares = comparison.flatMap(({ side }) => side?.bins.map(({ count }) => count / side.count) ?? []);
  return (
    <table className="comparison">
      <thead>
        <tr>
          {[code, verdict, t('history.distribution'), ...figures].map((name) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {comparison.map(({ lot, side }, row) => (
          <tr key={lot.id}>
            <td>
              <a href={`#lots/${lot.id}`}>{lot.code}</a>
              <p className="muted small">{lot.variety}</p>
            </td>
            <td>
              <VerdictBadge lot={lot} />
              <RipenessMeter lot={lot} />
            </td>
            <td className="distribution">
              {side ? (
                <Histogram trait={trait} spread={side} label={lot.code} tallest={Math.max(...shares)} />
              ) : (
                <span className="muted">{t('findings.notMeasured')}</span>
              )}
            </td>
            {figures.map((name, column) => (
              <td key={name}>{rows[row][column + 2].replace(' (', '\n(')}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function LotComparison(): ReactNode {
  const { compared: ids, trait, presentation } = useHistoryView();
  const comparison = useEngine('compareLots', ids.length > 1 ? { ids, trait, presentation } : null);
  if (ids.length < 2) {
    const text = t('history.compareNoneText', { most: MOST_COMPARED });
    return <Placeholder Icon={Columns3} title={t('history.compareNone')} text={text} />;
  }
  return (
    <>
      <div className="row">
        <TraitControls />
        <Button className="push" onPress={() => changeView({ compared: [], tab: 'list' })}>
          {t('history.unchoose')}
        </Button>
      </div>
      <div className="card">
        <Loaded query={comparison}>{(lots) => <ComparisonTable trait={trait} comparison={lots} />}</Loaded>
      </div>
    </>
  );
}
