import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Scores } from '@/core/learning/metrics';
import { NOTES } from '@/core/shape/notes';
import type { Trial } from '@/core/shape/teaching';
import { act } from '../../app/queries';
import { Button } from '../../ui/Button';
import { formatShare } from '../../ui/format';
import { Modal } from '../../ui/Modal';

const SIGNIFICANT = 0.05;

export function TrialDialog({ sha256, trial, onClose }: { sha256: string; trial: Trial; onClose(): void }): ReactNode {
  const { firstOnly, secondOnly, p } = trial.test;
  const verdict = p >= SIGNIFICANT ? 'unclear' : secondOnly > firstOnly ? 'better' : 'worse';
  const rows: [string, (scores: Scores) => string | undefined][] = [
    [t('teach.accuracy'), ({ accuracy }) => formatShare(accuracy, 1)],
    [t('teach.withinOne'), ({ withinOne }) => formatShare(withinOne, 1)],
    [t('teach.kappa'), ({ kappa }) => kappa?.toFixed(2)],
    ...NOTES.map((note): (typeof rows)[number] => [
      `F1, ${note} ${t(`note.is${note}`)}`,
      ({ classes }) => classes[note - 1].f1?.toFixed(2),
    ]),
  ];
  return (
    <Modal title={t(`teach.verdict.${verdict}`)} onClose={onClose}>
      <div className="stack trial">
        <p className="muted">
          {t('teach.trial', { fruit: trial.current.count })}{' '}
          {t('teach.trialTest', { firstOnly, secondOnly, p: p.toPrecision(2) })}
        </p>
        <table className="compact">
          <thead>
            <tr>
              <td />
              <th className="number">{t('teach.current')}</th>
              <th className="number">{t('teach.candidate')}</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(([name, read]) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                <td className="number">{read(trial.current) ?? '–'}</td>
                <td className="number">{read(trial.candidate) ?? '–'}</td>
              </tr>
            ))}
          </tbody>
        </table>
        <p className="muted small">{t('teach.adoptText')}</p>
        <div className="row">
          <Button primary={verdict === 'better'} onPress={() => act('adoptForest', { sha256 }).then(onClose)}>
            {t('teach.adopt')}
          </Button>
          <Button primary={verdict !== 'better'} onPress={onClose}>
            {t('teach.keep')}
          </Button>
        </div>
      </div>
    </Modal>
  );
}
