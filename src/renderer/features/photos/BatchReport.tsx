import { t } from 'i18next';
import { Check, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { ProgressBar } from 'react-aria-components';
import { sum } from '@/core/numbers';
import { errorText } from '../../app/error-text';
import { Button } from '../../ui/Button';
import { describeSaved } from '../lots/describe-saved';
import { type Batch, cancelBatch, isBusy } from './photo-batch';

/** Every problem is listed, but only the latest of the photos that went well. */
const SAVED_SHOWN = 20;

export function BatchReport({ batch }: { batch: Batch }): ReactNode {
  const { lotId, total, results, state } = batch;
  const problems = results.filter(({ problem }) => problem);
  const saved = results.filter(({ problem }) => !problem);
  const fruit = sum(saved.map((result) => result.saved?.fruit ?? 0));
  return (
    <section className="card stack">
      <header className="row">
        <h2>{t(`photos.state.${state}`, { done: results.length, total })}</h2>
        <span className="muted">{t('photos.totals', { fruit, problems: problems.length })}</span>
        <div className="row push">
          {isBusy(batch) && (
            <Button isDisabled={state === 'cancelling'} onPress={cancelBatch}>
              {t('app.cancel')}
            </Button>
          )}
          <a className="button" href={`#lots/${lotId}`}>
            {t('photos.showLot')}
          </a>
        </div>
      </header>
      <ProgressBar className="meter" aria-label={t('photos.progress')} value={results.length} maxValue={total}>
        <div style={{ width: `${(100 * results.length) / total}%` }} />
      </ProgressBar>
      <table className="results">
        <tbody>
          {[...problems, ...saved.slice(-SAVED_SHOWN).reverse()].map((result) => (
            <tr key={results.indexOf(result)} className={result.problem ? 'problem' : undefined}>
              <td>{result.problem ? <TriangleAlert size={18} aria-hidden /> : <Check size={18} aria-hidden />}</td>
              <td>{result.name}</td>
              <td>{result.saved ? describeSaved(result.saved) : errorText(result.problem)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
