import { t } from 'i18next';
import { GraduationCap, Layers } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Facts, Lines } from '@/contract/figures/Tables';
import { useVoice } from '@/contract/figures/voice';
import { cautionLines, leftOutLines, lotFacts } from '@/contract/figures/wording';
import type { LotRecord } from '@/contract/lot-findings';
import type { Presentation } from '@/core/pose/pose';
import { mainPresentation } from '@/core/statistics/main-presentation';
import { useEngine } from '../../app/queries';
import { Loaded, Placeholder } from '../../ui/States';
import { FruitDialog } from '../fruit/FruitDialog';
import { PresentationSegments } from '../settings/BenchSetupControls';
import { AgreementTab } from './AgreementTab';
import { FruitGallery } from './FruitGallery';
import { LotCharts } from './LotCharts';
import { LotConformity } from './LotConformity';
import { LotHeader } from './LotHeader';
import { DeskTabs, QaPicker, Voiced } from './parts';
import { RecordTab } from './RecordTab';
import { ShapeTab } from './ShapeTab';

const TABS = ['findings', 'shape', 'agreement', 'record'] as const;

interface FindingsProps {
  record: LotRecord;
  presentation: Presentation;
  onOpen(fruitId: string): void;
}

function Findings({ record, presentation, onOpen }: FindingsProps): ReactNode {
  const { summary, newerSpecification: newer } = record;
  const tally = summary.tallies[presentation];
  const facts = lotFacts(useVoice(), summary).filter(([name]) => name !== t('lots.fruitCount'));
  const remarks = [...leftOutLines(t, record, presentation), ...cautionLines(t, record, presentation)];
  return (
    <>
      {summary.doubtful > 0 && <p className="caution">{t('findings.doubtful', { count: summary.doubtful })}</p>}
      {newer && !summary.signedRevision && (
        <p className="caution">{t('findings.newer', { name: newer.specification.name })}</p>
      )}
      <section className="card lot-summary">
        <p>
          <output className="figure" aria-label={t('lots.fruitCount')}>
            {tally.fruit}
          </output>
          <br />
          <span className="muted">{t(`live.counted.${presentation}`)}</span>
        </p>
        <Facts facts={facts} />
        <Lines lines={remarks} />
      </section>
      {tally.fruit + tally.cutOff > 0 ? (
        <>
          <LotConformity lotId={summary.id} presentation={presentation} />
          <LotCharts lot={summary} presentation={presentation} />
          <FruitGallery key={presentation} lotId={summary.id} presentation={presentation} onOpen={onOpen} />
        </>
      ) : (
        <Placeholder Icon={Layers} title={t('lots.empty')} text={t('lots.noneText')} />
      )}
    </>
  );
}

function LotBody({ record }: { record: LotRecord }): ReactNode {
  const { summary } = record;
  const { cut } = summary.tallies;
  const [tab, setTab] = useState<(typeof TABS)[number]>('findings');
  const [presentation, setPresentation] = useState(mainPresentation(summary.tallies));
  const [opened, setOpened] = useState<string>();
  const beside = (
    <>
      {cut.fruit + cut.cutOff > 0 && <PresentationSegments value={presentation} onChange={setPresentation} />}
      {!summary.simulated && !summary.signedRevision && (
        <a className="button" href={`#teach/${summary.id}`}>
          <GraduationCap aria-hidden /> {t('lots.checkNotes')}
        </a>
      )}
      <QaPicker />
    </>
  );
  const tabs = TABS.map((id) => ({ id, name: t(`findings.tab.${id}`) }));
  return (
    <>
      <DeskTabs label={t('findings.tabs')} tabs={tabs} value={tab} onChange={setTab} beside={beside}>
        {tab === 'findings' && <Findings record={record} presentation={presentation} onOpen={setOpened} />}
        {tab === 'shape' && <ShapeTab lot={summary} presentation={presentation} onOpen={setOpened} />}
        {tab === 'agreement' && <AgreementTab record={record} />}
        {tab === 'record' && <RecordTab record={record} onOpen={setOpened} />}
      </DeskTabs>
      {opened && <FruitDialog atDesk fruit={{ id: opened }} onClose={() => setOpened(undefined)} />}
    </>
  );
}

export function LotPage({ id }: { id: string }): ReactNode {
  return (
    <Loaded query={useEngine('lotRecord', { lotId: id })}>
      {(record) => (
        <Voiced>
          <div className="screen">
            <LotHeader record={record} />
            <LotBody record={record} />
          </div>
        </Voiced>
      )}
    </Loaded>
  );
}
