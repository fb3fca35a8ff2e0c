import { t } from 'i18next';
import { ChevronLeft, Download, GraduationCap, Layers } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Lot } from '@/contract/lots';
import { REASONS } from '@/core/measured';
import type { Presentation } from '@/core/pose/pose';
import type { Tally } from '@/core/statistics/tally';
import { engineUrl } from '../../app/engine';
import { useEngine } from '../../app/queries';
import { formatTime } from '../../ui/format';
import { Loaded, Placeholder } from '../../ui/States';
import { PresentationSegments } from '../settings/BenchSetupControls';
import { FruitGallery } from './FruitGallery';
import { LotCharts } from './LotCharts';
import { LotConformity } from './LotConformity';

function LotHeader({ lot }: { lot: Lot }): ReactNode {
  const download = (descriptors: boolean, label: string) => (
    <a
      className="button"
      href={engineUrl('lot.csv', { id: lot.id, descriptors: `${descriptors}` })}
      download={`${lot.code}.csv`}
    >
      <Download aria-hidden /> {label}
    </a>
  );
  return (
    <header className="row">
      <a className="button" href="#lots" aria-label={t('lots.back')}>
        <ChevronLeft aria-hidden />
      </a>
      <h1>{t('chooser.named', { code: lot.code })}</h1>
      {lot.simulated && <span className="badge">{t('lots.simulated')}</span>}
      <span className="muted">{[lot.variety, formatTime(lot.createdAt)].filter(Boolean).join(' · ')}</span>
      <div className="row push">
        {!lot.simulated && (
          <a className="button" href={`#teach/${lot.id}`}>
            <GraduationCap aria-hidden /> {t('lots.checkNotes')}
          </a>
        )}
        {download(false, t('lots.csv'))}
        {download(true, t('lots.csvDescriptors'))}
      </div>
    </header>
  );
}

function LeftOut({ tally, presentation }: { tally: Tally; presentation: Presentation }): ReactNode {
  const isUntaught = useEngine('status', undefined).data?.forest.labelledFruit === 0;
  return (
    <ul className="remarks">
      {tally.cutOff > 0 && <li>{t('lots.cutOff', { count: tally.cutOff })}</li>}
      {REASONS.filter((reason) => tally.noNote[reason]).map((reason) => (
        <li key={reason}>{t('lots.withoutNote', { count: tally.noNote[reason] ?? 0, why: t(`flag.${reason}`) })}</li>
      ))}
      {presentation === 'whole' && tally.notes[3] > 0 && <li>{t('lots.hiddenDimples')}</li>}
      {tally.uncalibrated > 0 && <li>{t('lots.uncalibrated', { count: tally.uncalibrated })}</li>}
      {presentation === 'cut' && <li>{t('lots.fleshColour')}</li>}
      {isUntaught && <li>{t('teach.untaught')}</li>}
    </ul>
  );
}

function LotBody({ lot }: { lot: Lot }): ReactNode {
  const { whole, cut } = lot.tallies;
  const [presentation, setPresentation] = useState<Presentation>(cut.fruit > whole.fruit ? 'cut' : 'whole');
  const tally = lot.tallies[presentation];
  if (whole.fruit + whole.cutOff + cut.fruit + cut.cutOff === 0) {
    return <Placeholder Icon={Layers} title={t('lots.empty')} text={t('lots.noneText')} />;
  }
  return (
    <>
      <section className="card summary">
        <p>
          <output className="figure" aria-label={t('lots.fruitCount')}>
            {tally.fruit}
          </output>
          <br />
          <span className="muted">{t(`live.counted.${presentation}`)}</span>
        </p>
        <LeftOut tally={tally} presentation={presentation} />
        {cut.fruit + cut.cutOff > 0 && <PresentationSegments value={presentation} onChange={setPresentation} />}
      </section>
      <LotConformity lotId={lot.id} presentation={presentation} />
      <LotCharts lot={lot} presentation={presentation} />
      <FruitGallery key={presentation} lotId={lot.id} presentation={presentation} />
    </>
  );
}

export function LotPage({ id }: { id: string }): ReactNode {
  return (
    <Loaded query={useEngine('lot', { id })}>
      {(lot) => (
        <div className="screen">
          <LotHeader lot={lot} />
          <LotBody lot={lot} />
        </div>
      )}
    </Loaded>
  );
}
