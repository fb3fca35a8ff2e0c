import { t } from 'i18next';
import { GraduationCap } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useEngine, useSettings } from '../../app/queries';
import { Segments, Select } from '../../ui/Choices';
import { Loaded, Placeholder } from '../../ui/States';
import { ForestPanel } from './ForestPanel';
import { Labeller, type LabelOrder } from './Labeller';
import './teach.css';

const RECENT_LOTS = 100;

export function TeachScreen({ lotId }: { lotId?: string }): ReactNode {
  const [order, setOrder] = useState<LabelOrder>('certainty');
  const lots = useEngine('lots', { simulated: false, limit: RECENT_LOTS });
  const current = useSettings().lotId;
  const chosen = lotId ?? current ?? lots.data?.items[0]?.id;
  const orders = (['certainty', 'blossomScore'] as const).map((id) => ({ id, name: t(`teach.order.${id}`) }));
  return (
    <div className="teach">
      <header className="row">
        <h1>{t('teach.title')}</h1>
        {chosen && (
          <div className="row push">
            <Select
              label={t('teach.lot')}
              placeholder={t('teach.olderLot')}
              options={lots.data?.items.map(({ id, code }) => ({ id, name: code })) ?? []}
              value={chosen}
              onChange={(id) => location.assign(`#teach/${id}`)}
            />
            <Segments label={t('lots.sortBy')} options={orders} value={order} onChange={setOrder} />
          </div>
        )}
      </header>
      <div className="card labeller-card">
        <Loaded query={lots}>
          {() =>
            chosen ? (
              <Labeller key={chosen + order} lotId={chosen} order={order} />
            ) : (
              <Placeholder Icon={GraduationCap} title={t('teach.noLots')} text={t('teach.noLotsText')} />
            )
          }
        </Loaded>
      </div>
      <aside className="card stack">
        <Loaded query={useEngine('teaching', undefined)}>{(state) => <ForestPanel state={state} />}</Loaded>
      </aside>
    </div>
  );
}
