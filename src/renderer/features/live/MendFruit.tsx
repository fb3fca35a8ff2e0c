import { t } from 'i18next';
import { ArrowRightLeft, RotateCcw, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Author } from '@/contract/lot-history';
import type { StoredFruit } from '@/contract/lots';
import { DEFECTS, type Defect } from '@/core/grading/specification';
import { act } from '../../app/queries';
import { Button } from '../../ui/Button';
import { MoveTrayDialog } from './MoveTrayDialog';
import './mend.css';

export interface MendProps {
  fruit: StoredFruit;
  /** Without one, the change is the operator's, and can be undone at the bench. */
  author?: Author;
  onDone?(): void;
}

export function mendsOf({ fruit: { id, defect: marked, leftOut }, author, onDone }: MendProps) {
  const finish = (result: unknown) => result && onDone?.();
  return {
    toggleDefect: (defect: Defect) =>
      void act('markDefect', { id, defect: defect === marked ? null : defect, author }).then(finish),
    toggleRemoved: () => void act('setFruitRemoved', { id, removed: !leftOut, author }).then(finish),
  };
}

/** Marks a defect, removes what is no fruit, or moves the fruit's tray. `showsKeys` is for where the keys are bound. */
export function MendFruit(props: MendProps & { showsKeys?: boolean }): ReactNode {
  const { fruit, author, showsKeys, onDone } = props;
  const { toggleDefect, toggleRemoved } = mendsOf(props);
  const [isMoving, setMoving] = useState(false);
  if (fruit.leftOut === 'replaced') return <p className="muted">{t('leftOut.replaced')}</p>;
  return (
    <div className="mend">
      {DEFECTS.map((defect, i) => (
        <Button
          key={defect}
          primary={defect === fruit.defect}
          aria-pressed={defect === fruit.defect}
          onPress={() => toggleDefect(defect)}
        >
          {t(`defect.${defect}`)} {showsKeys && <kbd>{i + 1}</kbd>}
        </Button>
      ))}
      <Button onPress={toggleRemoved}>
        {fruit.leftOut ? <RotateCcw aria-hidden /> : <X aria-hidden />}
        {t(fruit.leftOut ? 'mend.restore' : 'mend.remove')} {showsKeys && <kbd>X</kbd>}
      </Button>
      {!showsKeys && (
        <Button onPress={() => setMoving(true)}>
          <ArrowRightLeft aria-hidden /> {t('mend.moveTray')}
        </Button>
      )}
      {isMoving && (
        <MoveTrayDialog
          of={{ captureId: fruit.captureId }}
          author={author}
          onMoved={onDone}
          onClose={() => setMoving(false)}
        />
      )}
    </div>
  );
}
