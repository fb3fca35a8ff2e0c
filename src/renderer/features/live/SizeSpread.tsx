import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Presentation } from '@/core/pose/pose';
import { useEngine } from '../../app/queries';
import { formatTrait } from '../../ui/format';

/** A histogram of diameters, small and cheap enough to be drawn again after every fruit. */
export function SizeSpread({ lotId, presentation }: { lotId: string; presentation: Presentation }): ReactNode {
  const spread = useEngine('distribution', { lotId, presentation, trait: 'diameterMm' }).data;
  if (!spread) return null;
  const { bins, median } = spread;
  const tallest = Math.max(...bins.map(({ count }) => count));
  return (
    <section className="size-spread" aria-label={t('trait.diameterMm')}>
      <h2>{t('live.medianDiameter', { median: formatTrait('diameterMm', median) })}</h2>
      <span className="muted small">{Math.floor(bins[0].from)}</span>
      <div>
        {bins.map(({ from, count }) => (
          <i key={from} style={{ height: `${(100 * count) / tallest}%` }} />
        ))}
      </div>
      <span className="muted small">{Math.ceil(bins[bins.length - 1].to)}</span>
    </section>
  );
}
