import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import { spreadText } from '@/contract/figures/wording';
import type { Lot } from '@/contract/lots';
import { TRAITS, type TraitId } from '@/core/grading/traits';
import { round } from '@/core/numbers';
import type { Presentation } from '@/core/pose/pose';
import { useEngine } from '../../app/queries';
import { Select } from '../../ui/Choices';

import { Loaded } from '../../ui/States';
import { traitOptions } from './parts';
import { noteShares, ripenessShares, type Share } from './ShareBars';

export const TICK = { fill: 'var(--muted)', fontSize: 12 };
export const TOOLTIP = { background: 'var(--surface)', border: '1px solid var(--line)', borderRadius: 8 };

function CountChart({ shares, isHistogram = false }: { shares: Share[]; isHistogram?: boolean }): ReactNode {
  const data = shares.map(({ name, count, colour }) => ({ name, count, fill: colour ?? 'var(--accent)' }));
  return (
    <BarChart responsive className="chart" data={data} barCategoryGap={isHistogram ? 1 : '18%'} margin={{ top: 20 }}>
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis
        dataKey="name"
        tick={{ ...TICK, width: isHistogram ? undefined : 70 }}
        tickLine={false}
        stroke="var(--line)"
        height={42}
        interval={isHistogram ? 'equidistantPreserveStart' : 0}
      />
      <YAxis tick={TICK} tickLine={false} axisLine={false} allowDecimals={false} width="auto" />
      <Tooltip cursor={{ fill: 'var(--sunken)' }} contentStyle={TOOLTIP} itemStyle={{ color: 'var(--text)' }} />
      <Bar
        dataKey="count"
        name={t('lots.fruitCount')}
        isAnimationActive={false}
        label={!isHistogram && { ...TICK, position: 'top' }}
      />
    </BarChart>
  );
}

function TraitHistogram({ lotId, presentation }: { lotId: string; presentation: Presentation }): ReactNode {
  const [chosen, setTrait] = useState<TraitId>();
  // Size is what QA looks at first, but a lot taken without a scale has none.
  const hasNoSize = useEngine('distribution', { lotId, trait: 'diameterMm', presentation }).data === null;
  const trait = chosen ?? (hasNoSize ? 'hue' : 'diameterMm');
  const edge = (value: number) => round(value, TRAITS[trait].decimals);
  return (
    <section className="card">
      <header>
        <Select label={t('lots.trait')} options={traitOptions()} value={trait} onChange={setTrait} />
      </header>
      <Loaded query={useEngine('distribution', { lotId, trait, presentation })}>
        {(spread) =>
          spread ? (
            <>
              <CountChart
                isHistogram
                shares={spread.bins.map(({ from, to, count }) => ({ name: `${edge(from)}–${edge(to)}`, count }))}
              />
              <p className="muted small">{spreadText(t, trait, spread)}</p>
            </>
          ) : (
            <p className="state">{t(TRAITS[trait].unit.startsWith('mm') ? 'lots.needsScale' : 'lots.notMeasured')}</p>
          )
        }
      </Loaded>
    </section>
  );
}

export function LotCharts({
  lot,
  presentation,
}: {
  lot: Pick<Lot, 'id' | 'tallies'>;
  presentation: Presentation;
}): ReactNode {
  const tally = lot.tallies[presentation];
  return (
    <div className="charts">
      <section className="card">
        <header>
          <h2>{t('lots.ripeness')}</h2>
        </header>
        <CountChart shares={ripenessShares(tally)} />
      </section>
      <section className="card">
        <header>
          <h2>{t('lots.blossomEnd')}</h2>
        </header>
        <CountChart shares={noteShares(tally)} />
      </section>
      <TraitHistogram lotId={lot.id} presentation={presentation} />
    </div>
  );
}
