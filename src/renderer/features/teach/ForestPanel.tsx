import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { ForestRecord, TeachingState } from '@/contract/teaching';
import { NOTES } from '@/core/shape/notes';
import { FEWEST_PER_NOTE } from '@/core/shape/teaching';
import { call } from '../../app/engine';
import { errorText } from '../../app/error-text';
import { act } from '../../app/queries';
import { Button } from '../../ui/Button';
import { formatTime } from '../../ui/format';
import { ShareBars } from '../lots/ShareBars';
import { TrialDialog } from './TrialDialog';

function ForestRow({ name, sha256, isActive }: { name: string; sha256: string | null; isActive: boolean }): ReactNode {
  return (
    <li className="forest">
      <span className="small">{name}</span>
      {isActive ? (
        <strong>{t('teach.inUse')}</strong>
      ) : (
        <Button onPress={() => act('adoptForest', { sha256 })}>{t('teach.useAgain')}</Button>
      )}
    </li>
  );
}

export function ForestPanel({ state: { labels, lots, activeSha256, forests } }: { state: TeachingState }): ReactNode {
  const [isTraining, setTraining] = useState(false);
  const [problem, setProblem] = useState('');
  const [candidate, setCandidate] = useState<ForestRecord>();

  async function train(): Promise<void> {
    setTraining(true);
    setProblem('');
    await call('trainForest', undefined).then(setCandidate, (error) => setProblem(errorText(error)));
    setTraining(false);
  }

  const shares = NOTES.map((note) => ({ name: `${note} ${t(`note.is${note}`)}`, count: labels[note] }));
  return (
    <>
      <ShareBars
        title={t('teach.labels')}
        shares={shares}
        total={Math.max(FEWEST_PER_NOTE, ...Object.values(labels))}
      />
      <p className="muted small">{t('teach.needs', { fewest: FEWEST_PER_NOTE, count: lots })}</p>
      <Button primary isDisabled={isTraining} onPress={train}>
        {t(isTraining ? 'teach.training' : 'teach.train')}
      </Button>
      {problem && (
        <p className="caution small" role="alert">
          {problem}
        </p>
      )}
      <h2>{t('teach.forests')}</h2>
      {!activeSha256 && <p className="caution small">{t('teach.untaught')}</p>}
      <ul className="stack forests">
        {forests
          .filter(({ wasAdopted }) => wasAdopted)
          .map(({ sha256, createdAt, labelledFruit }) => (
            <ForestRow
              key={sha256}
              sha256={sha256}
              isActive={sha256 === activeSha256}
              name={t('teach.forestName', { count: labelledFruit, time: formatTime(createdAt) })}
            />
          ))}
        <ForestRow sha256={null} isActive={!activeSha256} name={t('teach.defaultForest')} />
      </ul>
      {candidate && (
        <TrialDialog sha256={candidate.sha256} trial={candidate.trial} onClose={() => setCandidate(undefined)} />
      )}
    </>
  );
}
