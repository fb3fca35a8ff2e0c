import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Lot } from '@/contract/lots';
import { useEngine, useSettings } from '../../app/queries';
import { LotChooser } from '../lots/LotChooser';
import { verdictShares } from '../lots/LotConformity';
import { noteShares, ripenessShares, ShareBars } from '../lots/ShareBars';

/** The lot so far, beside the picture. `children` stay at its foot. */
export function LotPanel({
  lot,
  simulated,
  children,
}: {
  lot?: Lot;
  simulated: boolean;
  children: ReactNode;
}): ReactNode {
  const { presentation } = useSettings();
  const judgement = useEngine('judgement', lot ? { lotId: lot.id, presentation } : null).data;
  const tally = lot?.tallies[presentation];
  return (
    <aside className="card lot-panel">
      <div className="stack">
        <LotChooser simulated={simulated} />
        {tally ? (
          <>
            <p>
              <output className="figure" aria-label={t('lots.fruitCount')}>
                {tally.fruit}
              </output>{' '}
              <span className="muted">{t(`live.counted.${presentation}`)}</span>
            </p>
            {judgement && <ShareBars title={judgement.under.specification.name} shares={verdictShares(judgement)} />}
            <ShareBars title={t('lots.ripeness')} shares={ripenessShares(tally)} />
            <ShareBars title={t('lots.blossomEnd')} shares={noteShares(tally)} />
          </>
        ) : (
          <p className="muted">{t('live.noLot')}</p>
        )}
      </div>
      {children}
    </aside>
  );
}
