import type { ReactNode } from 'react';
import type { TraitId } from '@/core/grading/traits';
import { TRAITS } from '@/core/grading/traits';
import { round } from '@/core/numbers';
import type { Distribution } from '@/core/statistics/distribution';

const MOST_TICKS = 7;

interface HistogramProps {
  trait: TraitId;
  spread: Distribution;
  label: string;
  /** The share of the fruit at which a bar has the full height. Histograms that are compared give the same. */
  tallest?: number;
}

/** Its units are percentages of its box, so its text keeps one size however wide it is drawn. */
export function Histogram({ trait, spread: { bins, count: total }, label, tallest }: HistogramProps): ReactNode {
  const top = tallest ?? Math.max(...bins.map(({ count }) => count / total));
  const x = (index: number) => `${5 + (90 * index) / bins.length}%`;
  const edges = [...bins.map(({ from }) => from), bins[bins.length - 1].to];
  const ticks = edges
    .map((edge, index) => ({ edge, index }))
    .filter(({ index }) => index % Math.ceil(edges.length / MOST_TICKS) === 0);
  return (
    <svg className="histogram" role="img" aria-label={label}>
      {bins.map(({ from, count }, index) => {
        const height = (74 * count) / total / top;
        return (
          <rect key={from} x={x(index)} width={`${84 / bins.length}%`} y={`${78 - height}%`} height={`${height}%`} />
        );
      })}
      <line x1="5%" x2="95%" y1="78%" y2="78%" />
      {ticks.map(({ edge, index }) => (
        <text key={index} x={x(index)} y="78%" dy="1.2em" textAnchor="middle">
          {round(edge, TRAITS[trait].decimals + 1)}
        </text>
      ))}
    </svg>
  );
}
