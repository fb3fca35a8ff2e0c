import { t } from 'i18next';
import { ArrowRightLeft, Redo2, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { StoredFruit } from '@/contract/lots';
import { notify } from '../../app/notices';
import { act, useEngine } from '../../app/queries';
import { useKeys } from '../../app/use-keys';
import { Button } from '../../ui/Button';
import { FruitTile } from '../fruit/FruitTile';
import { MendDialog } from './MendDialog';
import { MoveTrayDialog } from './MoveTrayDialog';

const SHOWN = 16;

export function RecentFruit({ lotId, simulated }: { lotId?: string; simulated: boolean }): ReactNode {
  const recent =
    useEngine('fruit', lotId ? { lotId, orderBy: 'time', descending: true, limit: SHOWN } : null).data?.items ?? [];
  const can = useEngine('undoable', lotId ? { lotId } : null).data;
  const [opened, setOpened] = useState<StoredFruit>();
  const [isMoving, setMoving] = useState(false);

  async function take(step: 'undo' | 'redo'): Promise<void> {
    const kind = lotId && (await act('stepThroughActions', { lotId, step }));
    if (kind) notify('done', t(`mend.${step}ne.${kind}`));
  }
  const [undo, redo, move] = [() => take('undo'), () => take('redo'), () => setMoving(true)];
  useKeys({ 'ctrl+z': undo, 'ctrl+y': redo, 'ctrl+shift+z': redo, m: move, d: () => setOpened(recent[0]) });

  return (
    <section className="card recent" aria-label={t('live.recent')}>
      <div className="recent-tiles">
        {recent.map((fruit) => (
          <FruitTile key={fruit.id} fruit={fruit} onPress={() => setOpened(fruit)} />
        ))}
        {!recent.length && <p className="muted">{t('live.noRecent')}</p>}
      </div>
      <div className="recent-actions">
        <Button isDisabled={!can?.undo} onPress={undo}>
          <Undo2 aria-hidden /> {t('mend.undo')}
        </Button>
        <Button isDisabled={!can?.redo} onPress={redo}>
          <Redo2 aria-hidden /> {t('mend.redo')}
        </Button>
        <Button onPress={move}>
          <ArrowRightLeft aria-hidden /> {t('mend.moveTray')} <kbd>M</kbd>
        </Button>
      </div>
      {opened && <MendDialog fruitId={opened.id} captureId={opened.captureId} onClose={() => setOpened(undefined)} />}
      {isMoving && <MoveTrayDialog of={{ simulated }} onClose={() => setMoving(false)} />}
    </section>
  );
}
