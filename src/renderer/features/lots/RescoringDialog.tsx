import { t } from 'i18next';
import { type ReactNode, useRef, useState } from 'react';
import type { BlindFruit, Score } from '@/contract/lot-findings';
import { RIPENESS } from '@/core/colour/ripeness';
import { NOTES } from '@/core/shape/notes';
import { engineUrl } from '../../app/engine';
import { act, useEngine } from '../../app/queries';
import { useKeys } from '../../app/use-keys';
import { Button } from '../../ui/Button';
import { Segments } from '../../ui/Choices';
import { Modal } from '../../ui/Modal';
import { Loaded } from '../../ui/States';

const UNTOLD = 'untold';

/** A key is absent until it is answered, and null where the person cannot tell. */
function Scorer({ fruit: { id, asks, given }, onScored }: { fruit: BlindFruit; onScored(score: Score): void }) {
  const [answers, setAnswers] = useState<Partial<Score>>(given ?? {});
  // Two keys rolled together arrive before the page has drawn the first.
  const latest = useRef(answers);
  function answer(changes: Partial<Score>): void {
    const all = {
      ...latest.current,
      ...changes,
      ...(!asks.note && { note: null }),
      ...(!asks.ripeness && { ripeness: null }),
    };
    latest.current = all;
    setAnswers(all);
    if (all.note !== undefined && all.ripeness !== undefined) onScored({ note: all.note, ripeness: all.ripeness });
  }
  useKeys(
    {
      ...Object.fromEntries(NOTES.map((note) => [note, () => answer({ note })])),
      ...Object.fromEntries(RIPENESS.map((ripeness) => [ripeness[0], () => answer({ ripeness })])),
      n: () => answer({ note: null }),
      m: () => answer({ ripeness: null }),
    },
    { inDialog: true },
  );
  const untold = { id: UNTOLD, name: t('agreement.cannotTell') } as const;
  const shown = <T,>(value: T | null | undefined) => (value === null ? UNTOLD : (value ?? null));
  return (
    <>
      <img src={engineUrl('blind', { id })} alt={t('fruit.closeUp')} />
      {asks.note && (
        <Segments
          label={t('lots.blossomEnd')}
          options={[...NOTES.map((note) => ({ id: note, name: `${note} ${t(`note.is${note}`)}` })), untold]}
          value={shown(answers.note)}
          onChange={(note) => answer({ note: note === UNTOLD ? null : note })}
        />
      )}
      {asks.ripeness && (
        <Segments
          label={t('lots.ripeness')}
          options={[...RIPENESS.map((stage) => ({ id: stage, name: t(`ripeness.${stage}`) })), untold]}
          value={shown(answers.ripeness)}
          onChange={(stage) => answer({ ripeness: stage === UNTOLD ? null : stage })}
        />
      )}
    </>
  );
}

function Sitting({ id, sample, onClose }: { id: string; sample: BlindFruit[]; onClose(): void }): ReactNode {
  const [index, setIndex] = useState(
    Math.max(
      0,
      sample.findIndex(({ given }) => !given),
    ),
  );
  async function save(score: Score): Promise<void> {
    // It moves on at once, so that a fast typist's next keys go to the next fruit.
    setIndex(Math.min(index + 1, sample.length - 1));
    const saved = await act('rescore', { id, fruitId: sample[index].id, ...score });
    if (!saved) setIndex(index);
    else if (saved.isFinished) onClose();
  }
  return (
    <div className="stack rescoring">
      <output>{t('agreement.progress', { number: index + 1, total: sample.length })}</output>
      <Scorer key={index} fruit={sample[index]} onScored={save} />
      {sample[index + 1] && <img hidden src={engineUrl('blind', { id: sample[index + 1].id })} alt="" />}
      <div className="row">
        <Button isDisabled={!index} onPress={() => setIndex(index - 1)}>
          {t('agreement.back')}
        </Button>
        <p className="muted small">{t('agreement.keys')}</p>
      </div>
    </div>
  );
}

export function RescoringDialog({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  return (
    <Modal title={t('lotLog.kind.rescoring')} onClose={onClose}>
      <Loaded query={useEngine('blindFruit', { id })}>
        {(sample) => <Sitting id={id} sample={sample} onClose={onClose} />}
      </Loaded>
    </Modal>
  );
}
