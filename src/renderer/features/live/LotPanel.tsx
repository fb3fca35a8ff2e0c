import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Lot } from '@/contract/lots';
import { act, useEngine, useSettings } from '../../app/queries';
import { LotChooser, VarietyButtons } from '../lots/LotChooser';
import { LotVerdict, verdictShares } from '../lots/LotConformity';
import { noteShares, ripenessShares, ShareBars } from '../lots/ShareBars';
import { PersonPicker } from '../people/PersonPicker';
import { SizeSpread } from './SizeSpread';

/** A scanned crate has a code but perhaps no variety, which one press gives it while it is still empty. */
function Unjudged({ lot: { code, variety, simulated, tallies } }: { lot: Lot }): ReactNode {
  const varieties = useEngine('specifications', undefined).data?.map((each) => each.variety) ?? [];
  const canChoose = !variety && varieties.length > 0 && !tallies.whole.fruit && !tallies.cut.fruit;
  return (
    <>
      <p className="muted small">{t(canChoose ? 'live.whichVariety' : 'live.noSpecification')}</p>
      {canChoose && (
        <VarietyButtons
          varieties={varieties}
          onChoose={(chosen) => act('openLot', { code, variety: chosen, simulated })}
        />
      )}
    </>
  );
}

function LotSoFar({ lot }: { lot: Lot }): ReactNode {
  const { presentation } = useSettings();
  const judgement = useEngine('judgement', { lotId: lot.id, presentation }).data;
  const tally = lot.tallies[presentation];
  const target = judgement?.under.specification.sampleSize;
  return (
    <>
      <div className="count">
        <output className="figure" aria-label={t('lots.fruitCount')}>
          {tally.fruit}
        </output>{' '}
        <span className="muted">
          {target && `/ ${target} `}
          {t(`live.counted.${presentation}`)}
        </span>
        {target && (
          <div className="meter">
            <div style={{ width: `${Math.min(100, (100 * tally.fruit) / target)}%` }} />
          </div>
        )}
      </div>
      {judgement ? <LotVerdict judgement={judgement} /> : <Unjudged lot={lot} />}
      {judgement && <ShareBars title={judgement.under.specification.name} shares={verdictShares(judgement)} />}
      <ShareBars title={t('lots.ripeness')} shares={ripenessShares(tally)} />
      <SizeSpread lotId={lot.id} presentation={presentation} />
      <ShareBars title={t('lots.blossomEnd')} shares={noteShares(tally)} />
    </>
  );
}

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
  const { operator } = useSettings();
  return (
    <aside className="card lot-panel">
      <PersonPicker of="operator" value={operator} onChange={(name) => act('changeSettings', { operator: name })} />
      <LotChooser simulated={simulated} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <section className="stack" tabIndex={0} aria-label={t('live.lotSoFar')}>
        {lot ? <LotSoFar lot={lot} /> : <p className="muted">{t('live.noLot')}</p>}
      </section>
      {children}
    </aside>
  );
}
