import { t } from 'i18next';
import { ChartLine, Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { CartesianGrid, Line, LineChart, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import { trendSummary } from '@/contract/figures/history-rows';
import type { Trend } from '@/contract/lot-history';
import { TRAITS, type TraitId } from '@/core/grading/traits';
import { useEngine } from '../../app/queries';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/Choices';
import { formatTime, formatTrait } from '../../ui/format';
import { Loaded, Placeholder } from '../../ui/States';
import { changeView, useHistoryView } from './history-view';
import { TICK, TOOLTIP } from './LotCharts';
import { TraitControls } from './LotComparison';
import { RenameVarietyDialog } from './RenameVarietyDialog';

const SPANS = ['30', '60', '200', '1000'] as const;

function ControlChart({ trait, trend: { lots, chart } }: { trait: TraitId; trend: Trend }): ReactNode {
  const limit = (y: number, dash?: string) => (
    <ReferenceLine
      y={y}
      stroke="var(--muted)"
      strokeDasharray={dash}
      ifOverflow="extendDomain"
      label={{ ...TICK, value: formatTrait(trait, y), position: 'right' }}
    />
  );
  // A signal differs in form as well as in colour.
  const dot = ({ cx = 0, cy = 0, index }: { cx?: number; cy?: number; index: number }) =>
    chart?.signals[index] ? (
      <path key={index} d={`M${cx} ${cy - 8}l8 8l-8 8l-8 -8z`} fill="var(--warn)" />
    ) : (
      <circle key={index} cx={cx} cy={cy} r={lots.length > 200 ? 1.5 : 3.5} fill="var(--accent)" />
    );
  return (
    <LineChart
      responsive
      className="trend-chart"
      title={t(`trait.${trait}`)}
      data={lots}
      margin={{ top: 12, right: 72 }}
      onClick={({ activeIndex }) => {
        const lot = lots[Number(activeIndex ?? Number.NaN)];
        if (lot) location.hash = `#lots/${lot.id}`;
      }}
    >
      <CartesianGrid vertical={false} stroke="var(--sunken)" />
      <XAxis
        dataKey="id"
        tick={TICK}
        tickFormatter={(id) => formatDay(lots.find((lot) => lot.id === id)?.at)}
        minTickGap={40}
        padding={{ left: 16, right: 16 }}
        stroke="var(--line)"
      />
      <YAxis
        domain={['auto', 'auto']}
        tick={TICK}
        tickFormatter={(value) => value.toFixed(TRAITS[trait].decimals)}
        padding={{ top: 12, bottom: 12 }}
        tickLine={false}
        axisLine={false}
        width="auto"
      />
      <Tooltip
        contentStyle={TOOLTIP}
        labelFormatter={(id) => lots.find((lot) => lot.id === id)?.code}
        formatter={(value) => formatTrait(trait, Number(value))}
      />
      {chart && limit(chart.centre)}
      {chart && limit(chart.low, '6 4')}
      {chart && limit(chart.high, '6 4')}
      <Line dataKey="mean" name={t('history.mean')} stroke="var(--accent)" dot={dot} isAnimationActive={false} />
    </LineChart>
  );
}

function TrendTable({ trait, trend: { lots, chart } }: { trait: TraitId; trend: Trend }): ReactNode {
  const rows = lots.map((lot, i) => ({ ...lot, signal: chart?.signals[i] })).reverse();
  return (
    <table className="compact">
      <thead>
        <tr>
          <th>{t('lots.code')}</th>
          <th>{t('history.graded')}</th>
          <th>{t('lots.fruitCount')}</th>
          <th>{t('history.mean')}</th>
          <th>{t('history.deviation')}</th>
          <th>{t('history.signals')}</th>
        </tr>
      </thead>
      <tbody>
        {rows
          .sort((a, b) => Number(!a.signal) - Number(!b.signal))
          .map(({ id, code, at, count, mean, deviation, signal }) => (
            <tr key={id}>
              <td>
                <a href={`#lots/${id}`}>{code}</a>
              </td>
              <td>{formatTime(at)}</td>
              <td>{count}</td>
              <td>{formatTrait(trait, mean)}</td>
              <td>{formatTrait(trait, deviation)}</td>
              <td>{signal && <span className="badge">{t(`history.signal.${signal}`)}</span>}</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}

export function VarietyTrend({ simulated }: { simulated: boolean }): ReactNode {
  const { trait, presentation, filters, variety = filters.variety } = useHistoryView();
  const [span, setSpan] = useState<(typeof SPANS)[number]>('60');
  const [isRenaming, setRenaming] = useState(false);
  const varieties = useEngine('historyChoices', { simulated }).data?.variety ?? [];
  const trend = useEngine(
    'varietyTrend',
    variety ? { variety, simulated, trait, presentation, limit: Number(span) } : null,
  );
  return (
    <>
      <div className="row">
        <Select
          label={t('lots.variety')}
          placeholder={t('people.nobody')}
          options={varieties.map((name) => ({ id: name, name }))}
          value={variety ?? null}
          onChange={(next) => changeView({ variety: next })}
        />
        <TraitControls />
        <Select
          label={t('history.latest')}
          options={SPANS.map((id) => ({ id, name: t('history.lotCount', { count: Number(id) }) }))}
          value={span}
          onChange={setSpan}
        />
        {variety && (
          <Button className="push" onPress={() => setRenaming(true)}>
            <Pencil aria-hidden /> {t('renaming.title')}
          </Button>
        )}
      </div>
      <div className="card stack">
        {variety ? (
          <Loaded query={trend}>
            {(data) =>
              data.lots.length ? (
                <>
                  <ControlChart trait={trait} trend={data} />
                  <p className="muted">{trendSummary(t, trait, data)}</p>
                  <TrendTable trait={trait} trend={data} />
                </>
              ) : (
                <Placeholder Icon={ChartLine} title={t('history.trendEmpty')} />
              )
            }
          </Loaded>
        ) : (
          <Placeholder Icon={ChartLine} title={t('history.trendNone')} text={t('history.trendNoneText')} />
        )}
      </div>
      {isRenaming && variety && <RenameVarietyDialog variety={variety} onClose={() => setRenaming(false)} />}
    </>
  );
}

function formatDay(iso?: string): string {
  return iso ? new Date(iso).toLocaleDateString(document.documentElement.lang, { dateStyle: 'medium' }) : '';
}
