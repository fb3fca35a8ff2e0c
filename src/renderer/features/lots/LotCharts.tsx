import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import type { Lot } from '@/contract/lots';
import { TRAIT_IDS, TRAITS, type TraitId } from '@/core/grading/traits';
import { round } from '@/core/numbers';
import type { Presentation } from '@/core/pose/pose';
import { useEngine } from '../../app/queries';
import { Select } from '../../ui/Choices';
import { formatTrait } from '../../ui/format';
import { Loaded } from '../../ui/States';
import { noteShares, ripenessShares, type Share } from './ShareBars';

export const TRAIT_OPTIONS = TRAIT_IDS.map((id) => ({ id, name: TRAITS[id].name }));

const TICK = { fill: 'var(--muted)', fontSize: 12 };
const TOOLTIP = { background: 'var(--surface)', border: '1px solid var(--line)', borderRadius: 8 };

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
  const [trait, setTrait] = useState<TraitId>('hue');
  const edge = (value: number) => round(value, TRAITS[trait].decimals);
  return (
    <section className="card">
      <header>
        <Select label={t('lots.trait')} options={TRAIT_OPTIONS} value={trait} onChange={setTrait} />
      </header>
      <Loaded query={useEngine('distribution', { lotId, trait, presentation })}>
        {(spread) =>
          spread ? (
            <>
              <CountChart
                isHistogram
                shares={spread.bins.map(({ from, to, count }) => ({ name: `${edge(from)}–${edge(to)}`, count }))}
              />
              <p className="muted small">
                {t('lots.spread', {
                  count: spread.count,
                  mean: formatTrait(trait, spread.mean),
                  median: formatTrait(trait, spread.median),
                  deviation: formatTrait(trait, spread.deviation),
                })}
              </p>
            </>
          ) : (
            <p className="state">{t(TRAITS[trait].unit.startsWith('mm') ? 'lots.needsScale' : 'lots.notMeasured')}</p>
          )
        }
      </Loaded>
    </section>
  );
}

export function LotCharts({ lot, presentation }: { lot: Lot; presentation: Presentation }): ReactNode {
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
