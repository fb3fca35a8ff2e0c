import { t } from 'i18next';
import type { ReactNode } from 'react';
import { SIMULATOR_ID } from '@/contract/station';
import { call } from '../../app/engine';
import { useSettings } from '../../app/queries';
import { Segments } from '../../ui/Choices';
import { ExportMenu } from '../exchange/ExportMenu';
import { changeView, useHistoryView } from './history-view';
import { LotComparison } from './LotComparison';
import { LotList } from './LotList';
import { DeskTabs, QaPicker } from './parts';
import { VarietyTrend } from './VarietyTrend';

export function LotHistory(): ReactNode {
  const isSimulating = useSettings().camera?.id === SIMULATOR_ID;
  const { tab, compared, filters, simulated = isSimulating } = useHistoryView();
  const matching = async () =>
    (await call('history', { ...filters, simulated, limit: 100_000 })).items.map(({ id }) => id);
  const beside = tab !== 'trend' && <ExportMenu lotIds={compared.length ? compared : matching} />;
  const tabs = (['list', 'compare', 'trend'] as const).map((id) => ({
    id,
    name: t(`history.tab.${id}`) + (id === 'compare' && compared.length ? ` (${compared.length})` : ''),
  }));
  return (
    <div className="screen">
      <header className="row">
        <h1>{t('lots.title')}</h1>
        <div className="row push">
          <Segments
            label={t('lots.kind')}
            options={(['real', 'simulated'] as const).map((id) => ({ id, name: t(`lots.${id}`) }))}
            value={simulated ? 'simulated' : 'real'}
            onChange={(kind) => changeView({ simulated: kind === 'simulated', offset: 0, compared: [] })}
          />
          <QaPicker />
        </div>
      </header>
      <DeskTabs
        label={t('history.tabs')}
        tabs={tabs}
        beside={beside}
        value={tab}
        onChange={(next) => changeView({ tab: next })}
      >
        {tab === 'list' && <LotList simulated={simulated} />}
        {tab === 'compare' && <LotComparison />}
        {tab === 'trend' && <VarietyTrend simulated={simulated} />}
      </DeskTabs>
    </div>
  );
}
