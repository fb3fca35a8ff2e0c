import { t } from 'i18next';
import { Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import { type LotSummary, MOST_COMPARED } from '@/contract/lot-history';
import { sum } from '@/core/numbers';
import { mainPresentation } from '@/core/statistics/main-presentation';
import { useEngine } from '../../app/queries';
import { formatShare, formatTime } from '../../ui/format';
import { Pager } from '../../ui/Pager';
import { Loaded, Placeholder } from '../../ui/States';
import { HistoryFilters, isFiltered } from './HistoryFilters';
import { changeView, useHistoryView } from './history-view';
import { StateBadges, VerdictBadge } from './parts';
import { ripenessShares } from './ShareBars';

const PAGE = 50;

export function RipenessMeter({ lot: { tallies } }: { lot: LotSummary }): ReactNode {
  const tally = tallies[mainPresentation(tallies)];
  const staged = sum(Object.values(tally.ripeness));
  if (!staged) return null;
  return (
    <div className="ripeness-meter">
      <div className="meter">
        {ripenessShares(tally).map(({ name, count, colour }) => (
          <div key={name} title={`${name}: ${count}`} style={{ flex: count, background: colour }} />
        ))}
      </div>
      <span className="muted small">{t('lots.ripeShare', { share: formatShare(tally.ripeness.ripe / staged) })}</span>
    </div>
  );
}

function LotRow({ lot }: { lot: LotSummary }): ReactNode {
  const { compared } = useHistoryView();
  const isChosen = compared.includes(lot.id);
  const toggle = () =>
    changeView({ compared: isChosen ? compared.filter((id) => id !== lot.id) : [...compared, lot.id] });
  return (
    <tr>
      <td className="tick">
        <label>
          <input
            type="checkbox"
            aria-label={t('history.chooseLot', { code: lot.code })}
            checked={isChosen}
            disabled={!isChosen && compared.length >= MOST_COMPARED}
            onChange={toggle}
          />
        </label>
      </td>
      <td>
        <a href={`#lots/${lot.id}`}>{lot.code}</a>
      </td>
      <td>
        <div className="row badges">
          <VerdictBadge lot={lot} />
          <StateBadges lot={lot} />
        </div>
      </td>
      <td>{lot.variety || '–'}</td>
      <td>{[lot.grower, lot.plot].filter(Boolean).join(' · ') || '–'}</td>
      <td className="muted time">{formatTime(lot.lastAt)}</td>
      <td className="muted">{lot.operators.join(t('findings.comma')) || '–'}</td>
      <td className="number">{lot.fruit}</td>
      <td>
        <RipenessMeter lot={lot} />
      </td>
    </tr>
  );
}

function LotTable({ lots }: { lots: LotSummary[] }): ReactNode {
  return (
    <table className="history lot-list">
      <thead>
        <tr>
          <th className="tick">{t('history.choose')}</th>
          <th>{t('lots.code')}</th>
          <th>{t('history.verdict')}</th>
          <th>{t('lots.variety')}</th>
          <th>{t('history.origin')}</th>
          <th>{t('history.graded')}</th>
          <th>{t('people.operator')}</th>
          <th className="number">{t('lots.fruitCount')}</th>
          <th>{t('lots.ripeness')}</th>
        </tr>
      </thead>
      <tbody>
        {lots.map((lot) => (
          <LotRow key={lot.id} lot={lot} />
        ))}
      </tbody>
    </table>
  );
}

export function LotList({ simulated }: { simulated: boolean }): ReactNode {
  const { filters, order, offset } = useHistoryView();
  const lots = useEngine('history', { ...filters, simulated, order, offset, limit: PAGE });
  const empty = isFiltered(filters)
    ? { title: t('lots.noMatch'), text: t('history.noMatchText') }
    : { title: t('lots.none'), text: t('lots.noneText') };
  return (
    <>
      <HistoryFilters simulated={simulated} />
      <div className="card stack">
        <Loaded query={lots}>
          {({ items, total }) => (
            <>
              {total ? <LotTable lots={items} /> : <Placeholder Icon={Layers} {...empty} />}
              <div className="row">
                <Pager offset={offset} size={PAGE} total={total} onChange={(next) => changeView({ offset: next })} />
              </div>
            </>
          )}
        </Loaded>
      </div>
    </>
  );
}
