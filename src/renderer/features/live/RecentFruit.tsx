import { t } from 'i18next';
import { Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { StoredFruit } from '@/contract/lots';
import { act, useEngine } from '../../app/queries';
import { useKeys } from '../../app/use-keys';
import { Button } from '../../ui/Button';
import { FruitDialog } from '../fruit/FruitDialog';
import { FruitTile } from '../fruit/FruitTile';
import { offerRestore } from '../fruit/offer-restore';

const SHOWN = 16;

export function RecentFruit({ lotId }: { lotId?: string }): ReactNode {
  const recent =
    useEngine('fruit', lotId ? { lotId, orderBy: 'time', descending: true, limit: SHOWN } : null).data?.items ?? [];
  const [opened, setOpened] = useState<StoredFruit>();

  async function undo(): Promise<void> {
    if (lotId) offerRestore(await act('undoLastCapture', { lotId }));
  }
  useKeys({ 'ctrl+z': undo });

  return (
    <section className="card recent" aria-label={t('live.recent')}>
      <div className="recent-tiles">
        {recent.map((fruit) => (
          <FruitTile key={fruit.id} fruit={fruit} onPress={() => setOpened(fruit)} />
        ))}
        {!recent.length && <p className="muted">{t('live.noRecent')}</p>}
      </div>
      <Button isDisabled={!recent.length} onPress={undo}>
        <Undo2 aria-hidden /> {t('live.undo')}
      </Button>
      {opened && <FruitDialog fruit={opened} onClose={() => setOpened(undefined)} />}
    </section>
  );
}
