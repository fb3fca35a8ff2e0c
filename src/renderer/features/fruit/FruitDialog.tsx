import { t } from 'i18next';
import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Capture, StoredFruit } from '@/contract/lots';
import { TRAIT_IDS, TRAITS, traitValues } from '@/core/grading/traits';
import { shapeClassOf } from '@/core/shape/shape-class';
import { act, useEngine } from '../../app/queries';
import { Button } from '../../ui/Button';
import { formatTime, formatTrait } from '../../ui/format';
import { Modal } from '../../ui/Modal';
import { Loaded } from '../../ui/States';
import { CapturePicture, FruitMarks, windowOf } from './FruitPicture';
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
          <FruitMarks fruit={fruit} />
        </CapturePicture>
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
