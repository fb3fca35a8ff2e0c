import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Lot } from '@/contract/lots';
import type { Mode } from '@/contract/station';
import { errorText } from '../../app/error-text';
import { useSettings } from '../../app/queries';
import type { LiveBench } from './use-bench';

/** The one thing for the operator to do or to know now. */
function nextStep({ state, isTurning }: LiveBench, mode: Mode, lot?: Lot): { text: string; isDone?: boolean } {
  const { inView, uncounted, attention, isStill, hasHand } = state;
  if (!lot) return { text: t('live.step.openLot') };
  if (lot.signedRevision !== null) return { text: t('live.step.signed') };
  if (isTurning) return { text: t('live.step.turn') };
  if (mode === 'flow') return { text: t('live.step.flow') };
  if (hasHand) return { text: t('live.step.hand') };
  if (!inView) return { text: t('live.step.lay') };
  if (!isStill) return { text: t('live.step.moving') };
  if (attention) return { text: t('live.step.attention', { count: attention }) };
  return uncounted ? { text: t('live.step.pedal') } : { text: t('live.step.next'), isDone: true };
}

/** Under the picture, large enough to be read from the far side of the bench. */
export function Guidance({ bench, lot }: { bench: LiveBench; lot?: Lot }): ReactNode {
  const { mode } = useSettings();
  const {
    state: { fault, alarm, inView },
    problem,
    lastSaved,
    camera,
  } = bench;
  const { text, isDone } = nextStep(bench, mode, lot);
  const warning = problem ? errorText(problem) : (fault && t(`pictureFault.${fault}`)) || (alarm && t(`flag.${alarm}`));
  if (camera.feed && warning)
    return (
      <p className="guidance caution" role="alert">
        {warning}
      </p>
    );
  return (
    <div className="guidance" data-done={(camera.feed && isDone) || undefined}>
      <strong>{camera.feed ? text : t('live.noPicture')}</strong>
      <output aria-label={t('live.lastSaved')}>{lastSaved}</output>
      {camera.feed && <span>{t('live.inView', { count: inView })}</span>}
    </div>
  );
}
