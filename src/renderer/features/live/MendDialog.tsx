import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { StoredFruit } from '@/contract/lots';
import { DEFECTS } from '@/core/grading/specification';
import { useEngine } from '../../app/queries';
import { useKeys } from '../../app/use-keys';
import { Button } from '../../ui/Button';
import { Modal } from '../../ui/Modal';
import { Loaded } from '../../ui/States';
import { FruitDialog } from '../fruit/FruitDialog';
import { FruitThumbnail } from '../fruit/FruitPicture';
import { MendFruit, mendsOf } from './MendFruit';

function QuickMend({ fruit, onDone, onMore }: { fruit: StoredFruit; onDone(): void; onMore(): void }): ReactNode {
  const { toggleDefect, toggleRemoved } = mendsOf({ fruit, onDone });
  const defectKeys = Object.fromEntries(DEFECTS.map((defect, i) => [i + 1, () => toggleDefect(defect)]));
  useKeys({ ...defectKeys, x: toggleRemoved }, { inDialog: true });
  return (
    <div className="quick-mend">
      <div className="stack">
        <FruitThumbnail fruit={fruit} />
        <Button onPress={onMore}>{t('mend.details')}</Button>
      </div>
      <MendFruit fruit={fruit} onDone={onDone} showsKeys />
    </div>
  );
}

/** For wet gloves: a few large buttons, each of which also closes it. */
export function MendDialog({
  fruitId,
  captureId,
  onClose,
}: {
  fruitId: string;
  captureId: string;
  onClose(): void;
}): ReactNode {
  const capture = useEngine('capture', { id: captureId });
  const fruit = capture.data?.fruits.find(({ id }) => id === fruitId);
  const [showsAll, setShowsAll] = useState(false);
  if (fruit && showsAll) return <FruitDialog fruit={fruit} onClose={onClose} />;
  return (
    <Modal title={t('mend.title')} onClose={onClose}>
      <Loaded query={capture}>
        {() => fruit && <QuickMend fruit={fruit} onDone={onClose} onMore={() => setShowsAll(true)} />}
      </Loaded>
    </Modal>
  );
}
