import { t } from 'i18next';
import { Layers } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Lot } from '@/contract/lots';
import { SIMULATOR_ID } from '@/contract/station';
import { sum } from '@/core/numbers';
import { PRESENTATIONS } from '@/core/pose/pose';
import { NOTES } from '@/core/shape/notes';
import { useEngine, useSettings } from '../../app/queries';
import { Button } from '../../ui/Button';
import { Segments } from '../../ui/Choices';
import { Field } from '../../ui/Field';
import { formatShare, formatTime } from '../../ui/format';
import { Loaded, Placeholder } from '../../ui/States';
import { ripenessShares } from './ShareBars';

const PAGE = 50;

function LotRow({ lot }: { lot: Lot }): ReactNode {
  const present = PRESENTATIONS.filter((presentation) => lot.tallies[presentation].fruit > 0);
  const tally = lot.tallies[present[0] ?? 'whole'];
  const noted = sum(Object.values(tally.notes));
  const commonest = NOTES.reduce((best, note) => (tally.notes[note] > tally.notes[best] ? note : best));
  return (
    <tr>
      <td>
        <a href={`#lots/${lot.id}`}>{lot.code}</a>
      </td>
      <td>{lot.variety || '–'}</td>
      <td className="muted">{formatTime(lot.createdAt)}</td>
      <td className="number">
        {present.map((each) => t(`lots.countOf.${each}`, { count: lot.tallies[each].fruit })).join(', ') || 0}
      </td>
      <td>
        {tally.fruit > 0 && (
          <div className="row">
            <div className="meter">
              {ripenessShares(tally).map(({ name, count, colour }) => (
                <div key={name} title={`${name}: ${count}`} style={{ flex: count, background: colour }} />
              ))}
            </div>
            {t('lots.ripeShare', { share: formatShare(tally.ripeness.ripe / tally.fruit) })}
          </div>
        )}
      </td>
      <td>{noted ? `${commonest} ${t(`note.is${commonest}`)}` : '–'}</td>
    </tr>
  );
}

function LotTable({ lots }: { lots: Lot[] }): ReactNode {
  return (
    <table className="history">
      <thead>
        <tr>
          <th>{t('lots.code')}</th>
          <th>{t('lots.variety')}</th>
          <th>{t('lots.opened')}</th>
          <th className="number">{t('lots.fruitCount')}</th>
          <th>{t('lots.ripeness')}</th>
          <th>{t('lots.commonestNote')}</th>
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

export function LotHistory(): ReactNode {
  const [kind, setKind] = useState(useSettings().camera?.id === SIMULATOR_ID ? 'simulated' : 'real');
  const [search, setSearch] = useState('');
  const [limit, setLimit] = useState(PAGE);
  const lots = useEngine('lots', { search, simulated: kind === 'simulated', limit });
  const kinds = (['real', 'simulated'] as const).map((id) => ({ id, name: t(`lots.${id}`) }));
  return (
    <div className="screen">
      <header className="row">
        <h1>{t('lots.title')}</h1>
        <div className="row push">
          <Field
            type="search"
            aria-label={t('lots.search')}
            placeholder={t('lots.search')}
            value={search}
            onChange={setSearch}
          />
          <Segments label={t('lots.kind')} options={kinds} value={kind} onChange={setKind} />
        </div>
      </header>
      <div className="card stack">
        <Loaded query={lots}>
          {({ items, total }) =>
            total ? (
              <>
                <LotTable lots={items} />
                {total > items.length && <Button onPress={() => setLimit(limit + PAGE)}>{t('lots.more')}</Button>}
              </>
            ) : (
              <Placeholder Icon={Layers} title={t(search ? 'lots.noMatch' : 'lots.none')} text={t('lots.noneText')} />
            )
          }
        </Loaded>
      </div>
    </div>
  );
}
