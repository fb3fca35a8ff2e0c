import { t } from 'i18next';
import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Capture, StoredFruit } from '@/contract/lots';
import { describeConformity } from '@/contract/wording';
import { TRAIT_IDS, TRAITS, traitValues } from '@/core/grading/traits';
import { shapeClassOf } from '@/core/shape/shape-class';
import { act, useEngine } from '../../app/queries';
import { Button } from '../../ui/Button';
import { Segments } from '../../ui/Choices';
import { formatTime, formatTrait } from '../../ui/format';
import { Modal } from '../../ui/Modal';
import { Loaded } from '../../ui/States';
import { CapturePicture, FruitMarks, SkinMap, windowOf } from './FruitPicture';
import { NoteEditor } from './NoteEditor';
import { offerRestore } from './offer-restore';

function TraitTable({ fruit }: { fruit: StoredFruit }): ReactNode {
  const values = traitValues(fruit);
  const row = (name: string, value: string, title?: string) => (
    <tr key={name} title={title}>
      <th scope="row">{name}</th>
      <td className="number">{value}</td>
    </tr>
  );
  return (
    <table className="compact">
      <tbody>
        {fruit.ripeness && row(t('lots.ripeness'), t(`ripeness.${fruit.ripeness}`))}
        {fruit.usdaClass && row(t('fruit.usda'), t(`usda.${fruit.usdaClass}`))}
        {fruit.colour.value &&
          row(
            t('aspect.colour'),
            t(fruit.colourCalibrated ? 'fruit.calibrated' : 'fruit.uncalibrated', { count: fruit.views }),
          )}
        {fruit.conformity && row(t('lots.conformity'), describeConformity(fruit.conformity))}
        {row(t('presentation.label'), t(`presentation.${fruit.presentation}`))}
        {fruit.shape.value && row(t('fruit.shapeClass'), t(`shapeClass.${shapeClassOf(fruit.shape.value)}`))}
        {fruit.size.reason && row(t('fruit.size'), t(`flag.${fruit.size.reason}`))}
        {TRAIT_IDS.filter((id) => id in values).map((id) =>
          row(TRAITS[id].name, formatTrait(id, values[id]), TRAITS[id].definition),
        )}
      </tbody>
    </table>
  );
}

function Evidence({
  capture,
  fruit,
  onClose,
}: {
  capture: Capture & { fruits: StoredFruit[] };
  fruit: StoredFruit;
  onClose(): void;
}): ReactNode {
  const [view, setView] = useState<'photo' | 'skin'>('photo');
  const views = (['photo', 'skin'] as const).map((id) => ({ id, name: t(`fruit.view.${id}`) }));
  async function remove(): Promise<void> {
    offerRestore(await act('setCaptureUndone', { id: capture.id, undone: true }));
    onClose();
  }
  return (
    <div className="evidence">
      <div className="stack">
        <CapturePicture capture={capture} label={t('fruit.wholePhoto')}>
          {capture.fruits.map((each) => (
            <g key={each.id} className={each.id === fruit.id ? 'chosen' : 'other'}>
              <FruitMarks fruit={each} />
            </g>
          ))}
        </CapturePicture>
        <p className="muted small">
          {capture.sourceName} · {formatTime(capture.takenAt)}
        </p>
        <div>
          <Button onPress={remove}>
            <Trash2 aria-hidden /> {t('fruit.removeCapture', { count: capture.fruits.length })}
          </Button>
        </div>
      </div>
      <div className="stack">
        <CapturePicture capture={capture} window={windowOf(fruit)} label={t('fruit.closeUp')}>
          {view === 'skin' && <SkinMap fruit={fruit} />}
          <FruitMarks fruit={fruit} />
        </CapturePicture>
        <Segments label={t('fruit.closeUp')} options={views} value={view} onChange={setView} />
        <NoteEditor fruit={fruit} inDialog />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div className="traits" tabIndex={0}>
        <TraitTable fruit={fruit} />
      </div>
    </div>
  );
}

/** The photo behind a fruit's numbers. */
export function FruitDialog({ fruit, onClose }: { fruit: StoredFruit; onClose(): void }): ReactNode {
  return (
    <Modal title={t('fruit.title', { position: fruit.position })} onClose={onClose}>
      <Loaded query={useEngine('capture', { id: fruit.captureId })}>
        {(capture) => <Evidence capture={capture} fruit={capture.fruits[fruit.position - 1]} onClose={onClose} />}
      </Loaded>
    </Modal>
  );
}
