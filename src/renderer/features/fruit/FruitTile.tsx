import { t } from 'i18next';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import type { StoredFruit } from '@/contract/lots';
import { RIPENESS_COLOURS } from '@/contract/wording';
import { verdictOf } from '@/core/grading/specification';
import { FruitThumbnail } from './FruitPicture';

interface TileProps {
  fruit: StoredFruit;
  /** One more line, such as the value that the tiles are sorted by. */
  detail?: string;
  isSelected?: boolean;
  onPress(): void;
}

export function FruitTile({ fruit, detail, isSelected, onPress }: TileProps): ReactNode {
  const { ripeness, givenNote, blossomEnd, shape } = fruit;
  return (
    <Button className="tile" aria-current={isSelected || undefined} onPress={onPress}>
      <FruitThumbnail fruit={fruit} />
      <span>
        {ripeness && <i className="swatch" style={{ background: RIPENESS_COLOURS[ripeness] }} />}
        {ripeness ? t(`ripeness.${ripeness}`) : '–'}
      </span>
      {shape.reason ? (
        <span className="problem">{t(`flagShort.${shape.reason}`)}</span>
      ) : (
        <span>
          {t('fruit.note', { note: givenNote ?? blossomEnd?.note ?? '' })}
          {givenNote && <Check size={14} strokeWidth={3} aria-label={t('fruit.given')} />}
        </span>
      )}
      {fruit.conformity && verdictOf(fruit.conformity) === 'rejected' && (
        <b className="badge">{t('verdict.rejected')}</b>
      )}
      {detail && <span className="muted">{detail}</span>}
    </Button>
  );
}
