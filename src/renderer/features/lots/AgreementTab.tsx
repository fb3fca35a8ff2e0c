import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { RepeatFigures, RescoringResult } from '@/contract/figures/Tables';
import type { LotRecord } from '@/contract/lot-findings';
import { call } from '../../app/engine';
import { useSettings } from '../../app/queries';
import { Button } from '../../ui/Button';
import { NumberInput } from '../../ui/NumberInput';
import { QaDialog } from './parts';
import { RepeatDialog } from './RepeatDialog';
import { RescoringDialog } from './RescoringDialog';
import { ReasonDialog } from './SigningDialogs';

function Rescorings({ record: { summary, rescorings } }: { record: LotRecord }): ReactNode {
  const [isStarting, setStarting] = useState(false);
  const [count, setCount] = useState(30);
  const [sitting, setSitting] = useState<string>();
  const { qaPerson } = useSettings();
  const isOpen = summary.signedRevision === null;
  return (
    <section className="card stack" aria-label={t('agreement.rescoring')}>
      <header className="row">
        <h2>{t('agreement.rescoring')}</h2>
        {isOpen && (
          <Button className="push" onPress={() => setStarting(true)}>
            {t('agreement.start')}
          </Button>
        )}
      </header>
      {rescorings.map((rescoring) => (
        <div key={rescoring.id} className="stack entry">
          <RescoringResult rescoring={rescoring} />
          {isOpen && !rescoring.result && rescoring.madeBy === qaPerson && (
            <Button onPress={() => setSitting(rescoring.id)}>{t('agreement.resume')}</Button>
          )}
        </div>
      ))}
      <p className="muted small">{t(rescorings.length ? 'agreement.kappaKey' : 'agreement.noRescoring')}</p>
      {isStarting && (
        <QaDialog
          title={t('lotLog.kind.rescoring')}
          action={t('agreement.start')}
          onSubmit={() => call('startRescoring', { lotId: summary.id, count }).then(setSitting)}
          onClose={() => setStarting(false)}
        >
          <p>{t('agreement.rescoringText')}</p>
          <NumberInput label={t('agreement.sampleSize')} value={count} onChange={setCount} />
        </QaDialog>
      )}
      {sitting && !isStarting && <RescoringDialog id={sitting} onClose={() => setSitting(undefined)} />}
    </section>
  );
}

function Repeats({ record }: { record: LotRecord }): ReactNode {
  const [isAdding, setAdding] = useState(false);
  const [withdrawn, setWithdrawn] = useState<string>();
  const isOpen = record.summary.signedRevision === null;
  return (
    <section className="card stack" aria-label={t('agreement.repeatability')}>
      <header className="row">
        <h2>{t('agreement.repeatability')}</h2>
        {isOpen && (
          <Button className="push" onPress={() => setAdding(true)}>
            {t('agreement.addRepeat')}
          </Button>
        )}
      </header>
      {record.repeats.map((repeat) => (
        <div key={repeat.id} className="stack entry">
          <RepeatFigures repeat={repeat} />
          {isOpen && <Button onPress={() => setWithdrawn(repeat.id)}>{t('agreement.withdraw')}</Button>}
        </div>
      ))}
      <p className="muted small">{t(record.repeats.length ? 'agreement.repeatKey' : 'agreement.noRepeat')}</p>
      {isAdding && <RepeatDialog record={record} onClose={() => setAdding(false)} />}
      {withdrawn && (
        <ReasonDialog
          title={t('agreement.withdraw')}
          onSubmit={(reason) => call('withdrawRepeat', { id: withdrawn, reason })}
          onClose={() => setWithdrawn(undefined)}
        />
      )}
    </section>
  );
}

export function AgreementTab({ record }: { record: LotRecord }): ReactNode {
  return (
    <div className="halves">
      <Rescorings record={record} />
      <Repeats record={record} />
    </div>
  );
}
