import { startOfDay } from 'date-fns/startOfDay';
import { subDays } from 'date-fns/subDays';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { useRoute } from '../../app/route';
import { Segments } from '../../ui/Choices';
import { ArchiveImport } from './ArchiveImport';
import { BackupPanel } from './BackupPanel';
import { DiskPanel } from './DiskPanel';
import { ExportForm } from './ExportForm';
import { ListImport } from './ListImport';

const TABS = ['export', 'import', 'backup'] as const;
const PERIODS = ['all', 'today', 'week', 'month'] as const;
const DAYS_BACK = { today: 0, week: 6, month: 29 };

function ExportPanel(): ReactNode {
  const [period, setPeriod] = useState<(typeof PERIODS)[number]>('all');
  const since = () => (period === 'all' ? undefined : startOfDay(subDays(Date.now(), DAYS_BACK[period])).toISOString());
  return (
    <section className="card stack">
      <div className="row">
        <h2>{t('exports.which')}</h2>
        <Segments
          label={t('exports.which')}
          options={PERIODS.map((id) => ({ id, name: t(`exports.period.${id}`) }))}
          value={period}
          onChange={setPeriod}
        />
        <span className="muted small">{t('exports.oneByOne')}</span>
      </div>
      <ExportForm lots={async () => ({ lotIds: null, since: since() })} />
    </section>
  );
}

export function ExchangeScreen(): ReactNode {
  const [, named] = useRoute();
  const tab = TABS.find((each) => each === named) ?? TABS[0];
  return (
    <div className="screen">
      <header className="row data-header">
        <h1>{t('exchange.title')}</h1>
        <Segments
          label={t('exchange.title')}
          options={TABS.map((id) => ({ id, name: t(`exchange.tabs.${id}`) }))}
          value={tab}
          onChange={(id) => location.assign(`#exchange/${id}`)}
        />
      </header>
      {tab === 'export' && <ExportPanel />}
      {tab === 'import' && <ArchiveImport />}
      {tab === 'import' && <ListImport />}
      {tab === 'backup' && (
        <div className="backup-columns">
          <BackupPanel />
          <DiskPanel />
        </div>
      )}
    </div>
  );
}
