import { t } from 'i18next';
import type { ReactNode } from 'react';
import { RIPENESS_COLOURS } from '@/contract/wording';
import { RIPENESS } from '@/core/colour/ripeness';
import { sum } from '@/core/numbers';
import { NOTES } from '@/core/shape/notes';
import type { Tally } from '@/core/statistics/tally';

export interface Share {
  name: string;
  count: number;
  colour?: string;
}

export function ripenessShares({ ripeness }: Tally): Share[] {
  return RIPENESS.map((stage) => ({
    name: t(`ripeness.${stage}`),
    count: ripeness[stage],
    colour: RIPENESS_COLOURS[stage],
  }));
}

export function noteShares({ notes, noNote }: Tally): Share[] {
  return [
    ...NOTES.map((note) => ({ name: `${note} ${t(`note.is${note}`)}`, count: notes[note] })),
    { name: t('lots.noNote'), count: sum(Object.values(noNote)), colour: 'var(--muted)' },
  ];
}

export function ShareBars({ title, shares, total }: { title: string; shares: Share[]; total?: number }): ReactNode {
  const whole = total ?? sum(shares.map(({ count }) => count));
  return (
    <section className="share-bars" aria-label={title}>
      <h2>{title}</h2>
      {shares.map(({ name, count, colour }) => (
        <div key={name}>
          <span>{name}</span>
          <div className="meter">
            <div style={{ width: `${whole && (100 * count) / whole}%`, background: colour }} />
          </div>
          <span className="number">{count}</span>
        </div>
      ))}
    </section>
  );
}
