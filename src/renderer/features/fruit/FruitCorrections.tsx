import { t } from 'i18next';
import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { changeText } from '@/contract/figures/wording';
import type { StoredFruit } from '@/contract/lots';
import { RIPENESS } from '@/core/colour/ripeness';
import { Cell, useCell } from '../../app/cell';
import { act, useEngine, useSettings } from '../../app/queries';
import { Segments } from '../../ui/Choices';
import { Field } from '../../ui/Field';
import { formatTime } from '../../ui/format';
import { QaPicker } from '../lots/parts';
import { MachineCall, NoteEditor } from './NoteEditor';

/** Kept from fruit to fruit, since QA corrects several for one reason. */
const typedReason = new Cell('');

/** At QA's desk a correction needs a person and has a reason. At the bench it is the operator's. */
export function useCorrector({ isSigned, atDesk }: { isSigned: boolean; atDesk: boolean }) {
  const { qaPerson } = useSettings();
  const reason = useCell(typedReason).trim() || t('fruit.usualReason');
  const author = atDesk && qaPerson ? { by: qaPerson, reason } : undefined;
  return { author, mayCorrect: !isSigned && (!atDesk || !!author) };
}

interface CorrectionsProps {
  fruit: StoredFruit;
  isSigned: boolean;
  atDesk: boolean;
}

export function FruitCorrections({ fruit, isSigned, atDesk }: CorrectionsProps): ReactNode {
  const { author, mayCorrect } = useCorrector({ isSigned, atDesk });
  const reason = useCell(typedReason);
  if (!mayCorrect) {
    return (
      <div className="stack note-editor">
        <MachineCall fruit={fruit} />
        <p className="muted">
          {isSigned && <Lock aria-hidden size={14} />} {t(isSigned ? 'signing.frozen' : 'fruit.needsQa')}
        </p>
        {!isSigned && <QaPicker />}
      </div>
    );
  }

  return (
    <>
      <NoteEditor fruit={fruit} author={author} inDialog />
      {fruit.colour.value && (
        <Segments
          label={t('fruit.yourStage')}
          options={RIPENESS.map((id) => ({ id, name: t(`ripeness.${id}`) }))}
          value={fruit.givenRipeness ?? null}
          onChange={(stage) =>
            act('giveRipeness', { id: fruit.id, ripeness: stage === fruit.givenRipeness ? null : stage, author })
          }
        />
      )}
      {atDesk && (
        <Field
          label={t('fruit.reason')}
          placeholder={t('fruit.usualReason')}
          value={reason}
          onChange={(text) => typedReason.set(text)}
        />
      )}
    </>
  );
}

export function FruitLog({ lotId, fruitId }: { lotId: string; fruitId: string }): ReactNode {
  const entries = useEngine('lotLog', { lotId, fruitId, offset: 0, limit: 4 }).data?.items ?? [];
  if (!entries.length) return null;
  return (
    <ul className="remarks" aria-label={t('lotLog.title')}>
      {entries.map(({ id, kind, at, by, reason, changes }) => {
        const what = [t(`lotLog.kind.${kind}`, { defaultValue: kind }), ...changes.map((each) => changeText(t, each))];
        return <li key={id}>{[formatTime(at), by, ...what, reason].filter(Boolean).join(' · ')}</li>;
      })}
    </ul>
  );
}
