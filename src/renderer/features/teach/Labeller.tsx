import { t } from 'i18next';
import { GraduationCap } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { StoredFruit } from '@/contract/lots';
import { clamp } from '@/core/numbers';
import { NOTES } from '@/core/shape/notes';
import { act, useEngine } from '../../app/queries';
import { useKeys } from '../../app/use-keys';
import { formatShare } from '../../ui/format';
import { Pager } from '../../ui/Pager';
import { Loaded, Placeholder } from '../../ui/States';
import { CapturePicture, FruitMarks, FruitThumbnail, windowOf } from '../fruit/FruitPicture';
import { FruitTile } from '../fruit/FruitTile';
import { NoteEditor } from '../fruit/NoteEditor';

export type LabelOrder = 'certainty' | 'blossomScore';

const PAGE = 60;

function CloseUp({ fruit }: { fruit: StoredFruit }): ReactNode {
  const capture = useEngine('capture', { id: fruit.captureId }).data;
  if (capture?.id !== fruit.captureId) return <FruitThumbnail fruit={fruit} />;
  return (
    <CapturePicture capture={capture} window={windowOf(fruit)} label={t('fruit.closeUp')}>
      <FruitMarks fruit={fruit} />
    </CapturePicture>
  );
}

interface PageProps {
  fruits: StoredFruit[];
  order: LabelOrder;
  onPastEnd(): void;
  children: ReactNode;
}

function LabelPage({ fruits, order, onPastEnd, children }: PageProps): ReactNode {
  // The order is fixed when the page opens, so that a flipped fruit does not jump away from under the keys.
  const [first] = useState(fruits);
  const [changed, setChanged] = useState<Record<string, StoredFruit>>({});
  const [index, setIndex] = useState(
    Math.max(
      0,
      first.findIndex(({ givenNote }) => !givenNote),
    ),
  );
  const shown = first.map((fruit) => fruits.find(({ id }) => id === fruit.id) ?? changed[fruit.id] ?? fruit);
  const fruit = shown[index];

  const move = (step: number) =>
    index + step < shown.length ? setIndex(clamp(index + step, 0, shown.length)) : onPastEnd();
  function agree(): void {
    if (fruit.blossomEnd) void act('giveNote', { id: fruit.id, note: fruit.givenNote ?? fruit.blossomEnd.note });
    move(1);
  }
  useKeys({ arrowright: () => move(1), arrowleft: () => move(-1), ' ': agree });
  // biome-ignore lint/correctness/useExhaustiveDependencies: it follows the selection
  useEffect(() => void document.querySelector('.tile[aria-current]')?.scrollIntoView({ block: 'nearest' }), [index]);

  const detail = ({ blossomEnd: end }: StoredFruit) =>
    end
      ? order === 'certainty'
        ? t('teach.sure', { share: formatShare(end.confidence) })
        : end.score.toFixed(2)
      : undefined;
  return (
    <div className="labeller">
      <div className="stack">
        <CloseUp fruit={fruit} />
        <NoteEditor
          fruit={fruit}
          onGiven={() => move(1)}
          onChanged={(next) => setChanged((all) => ({ ...all, [next.id]: next }))}
        />
        <p className="muted small">{t('teach.keys')}</p>
        <p className="muted small">{NOTES.map((note) => `${note}\u00a0${t(`note.is${note}`)}`).join(' · ')}</p>
      </div>
      <div className="stack">
        {children}
        <div className="tiles">
          {shown.map((each, i) => (
            <FruitTile
              key={each.id}
              fruit={each}
              detail={detail(each)}
              isSelected={i === index}
              onPress={() => setIndex(i)}
            />
          ))}
        </div>
      </div>
    </div>
  );
}

export function Labeller({ lotId, order }: { lotId: string; order: LabelOrder }): ReactNode {
  const [offset, setOffset] = useState(0);
  const page = useEngine('fruit', { lotId, orderBy: order, withNoteOnly: true, offset, limit: PAGE });
  if (page.isPlaceholderData || (page.data && !page.isFetchedAfterMount))
    return <div className="state">{t('app.loading')}</div>;
  return (
    <Loaded query={page}>
      {({ items, total }) =>
        items.length ? (
          <LabelPage
            key={offset}
            fruits={items}
            order={order}
            onPastEnd={() => offset + PAGE < total && setOffset(offset + PAGE)}
          >
            <Pager offset={offset} size={PAGE} total={total} onChange={setOffset} />
          </LabelPage>
        ) : (
          <Placeholder Icon={GraduationCap} title={t('teach.noFruit')} text={t('teach.noFruitText')} />
        )
      }
    </Loaded>
  );
}
