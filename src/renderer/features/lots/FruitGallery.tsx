import { t } from 'i18next';
import { ArrowDownWideNarrow, ArrowUpNarrowWide } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { FruitQuery, StoredFruit } from '@/contract/lots';
import { aspectsWith } from '@/core/grading/specification';
import { traitValues } from '@/core/grading/traits';
import type { Presentation } from '@/core/pose/pose';
import { useEngine } from '../../app/queries';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/Choices';
import { formatShare, formatTrait } from '../../ui/format';
import { Pager } from '../../ui/Pager';
import { Loaded } from '../../ui/States';

import { FruitTile } from '../fruit/FruitTile';
import { traitOptions } from './parts';

const PAGE = 72;

function detailOf(fruit: StoredFruit, orderBy: FruitQuery['orderBy']): string | undefined {
  const { conformity, blossomEnd } = fruit;
  if (orderBy === 'time') return undefined;
  if (orderBy === 'rejected')
    return conformity
      ? aspectsWith(conformity, 'off')
          .map((aspect) => t(`aspect.${aspect}`))
          .join(t('findings.comma'))
      : undefined;
  if (orderBy === 'certainty')
    return blossomEnd ? t('teach.sure', { share: formatShare(blossomEnd.confidence) }) : undefined;
  return formatTrait(orderBy, traitValues(fruit)[orderBy]);
}

export function FruitGallery({
  lotId,
  presentation,
  onOpen,
}: {
  lotId: string;
  presentation: Presentation;
  onOpen(fruitId: string): void;
}): ReactNode {
  const [view, setView] = useState({ orderBy: 'time' as FruitQuery['orderBy'], descending: false, offset: 0 });

  const page = useEngine('fruit', { lotId, presentation, limit: PAGE, ...view });
  const { orderBy, descending, offset } = view;
  return (
    <section className="card stack" aria-label={t('lots.gallery')}>
      <header className="row">
        <Select
          label={t('lots.sortBy')}
          options={[
            { id: 'time', name: t('lots.time') },
            { id: 'rejected', name: t('lots.rejectedFirst') },
            { id: 'certainty', name: t('lots.certainty') },
            ...traitOptions(),
          ]}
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
              <FruitTile
                key={fruit.id}
                fruit={fruit}
                detail={detailOf(fruit, orderBy)}
                onPress={() => onOpen(fruit.id)}
              />
            ))}
          </div>
        )}
      </Loaded>
    </section>
  );
}
