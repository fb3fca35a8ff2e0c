import { t } from 'i18next';
import { ArrowDownWideNarrow, ArrowUpNarrowWide } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { StoredFruit } from '@/contract/lots';
import { type TraitId, traitValues } from '@/core/grading/traits';
import type { Presentation } from '@/core/pose/pose';
import { useEngine } from '../../app/queries';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/Choices';
import { formatTrait } from '../../ui/format';
import { Pager } from '../../ui/Pager';
import { Loaded } from '../../ui/States';
import { FruitDialog } from '../fruit/FruitDialog';
import { FruitTile } from '../fruit/FruitTile';
import { TRAIT_OPTIONS } from './LotCharts';

const PAGE = 72;

export function FruitGallery({ lotId, presentation }: { lotId: string; presentation: Presentation }): ReactNode {
  const [view, setView] = useState({ orderBy: 'time' as TraitId | 'time', descending: false, offset: 0 });
  const [opened, setOpened] = useState<StoredFruit>();
  const page = useEngine('fruit', { lotId, presentation, limit: PAGE, ...view });
  const { orderBy, descending, offset } = view;
  const detail = (fruit: StoredFruit) =>
    orderBy === 'time' ? undefined : formatTrait(orderBy, traitValues(fruit)[orderBy]);
  return (
    <section className="card stack" aria-label={t('lots.gallery')}>
      <header className="row">
        <Select
          label={t('lots.sortBy')}
          options={[{ id: 'time', name: t('lots.time') }, ...TRAIT_OPTIONS]}
          value={orderBy}
          onChange={(next) => setView({ orderBy: next, descending, offset: 0 })}
        />
        <Button onPress={() => setView({ orderBy, descending: !descending, offset: 0 })}>
          {descending ? <ArrowDownWideNarrow aria-hidden /> : <ArrowUpNarrowWide aria-hidden />}
          {t(descending ? 'lots.descending' : 'lots.ascending')}
        </Button>
        <Pager
          offset={offset}
          size={PAGE}
          total={page.data?.total ?? 0}
          onChange={(next) => setView({ ...view, offset: next })}
        />
      </header>
      <Loaded query={page}>
        {({ items }) => (
          <div className="tiles">
            {items.map((fruit) => (
              <FruitTile key={fruit.id} fruit={fruit} detail={detail(fruit)} onPress={() => setOpened(fruit)} />
            ))}
          </div>
        )}
      </Loaded>
      {opened && <FruitDialog fruit={opened} onClose={() => setOpened(undefined)} />}
    </section>
  );
}
