import { t } from 'i18next';
import { ImageOff, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { CallResult } from '@/contract/api';
import { notify } from '../../app/notices';
import { act, useEngine } from '../../app/queries';
import { Button } from '../../ui/Button';
import { Segments } from '../../ui/Choices';
import { formatTime } from '../../ui/format';
import { Modal } from '../../ui/Modal';
import { Loaded, Placeholder } from '../../ui/States';
import { MendFruit } from '../live/MendFruit';
import { FruitCorrections, FruitLog, useCorrector } from './FruitCorrections';
import { CapturePicture, FruitMarks, SkinMap, windowOf } from './FruitPicture';
import { TraitTable } from './TraitTable';

type Evidence = CallResult<'oneFruit'>;

function WholePhoto({ evidence }: { evidence: Evidence }): ReactNode {
  const { capture, fruit, frames } = evidence;
  const [side, setSide] = useState<'first' | 'second'>('first');
  const sides = (['first', 'second'] as const).map((id) => ({ id, name: t(`fruit.side.${id}`) }));
  const weight = capture.weighedG !== null && t('fruit.weighed', { grams: capture.weighedG });
  const isSecondSide = side === 'second';
  const frame = frames[Number(isSecondSide)];
  // A fruit moves as it is turned, so its outline does not fit the second photo. A frame marks its place there.
  const [x, y, width] = windowOf(fruit);
  return (
    <>
      {frame === 'kept' ? (
        <CapturePicture
          capture={capture}
          isSecondSide={isSecondSide}
          label={t(isSecondSide ? 'fruit.secondPhoto' : 'fruit.wholePhoto')}
        >
          {isSecondSide ? (
            <g className="chosen">
              <rect className="outline" x={x} y={y} width={width} height={width} />
            </g>
          ) : (
            capture.fruits.map((each) => (
              <g key={each.id} className={each.id === fruit.id ? 'chosen' : 'other'}>
                <FruitMarks fruit={each} />
              </g>
            ))
          )}
        </CapturePicture>
      ) : (
        <Placeholder Icon={ImageOff} title={t(`fruit.${frame}`)} text={t('fruit.expiredText')} />
      )}
      <div className="row">
        {capture.secondPhotoSha256 && (
          <Segments label={t('fruit.sides')} options={sides} value={side} onChange={setSide} />
        )}
        <p className="muted small">
          {[capture.sourceName, formatTime(capture.takenAt), capture.operator, weight].filter(Boolean).join(' · ')}
        </p>
      </div>
    </>
  );
}

function EvidencePanels({ evidence, atDesk, onClose }: { evidence: Evidence; atDesk: boolean; onClose(): void }) {
  const { capture, fruit, isSigned, frames } = evidence;
  const [view, setView] = useState<'photo' | 'skin'>('photo');
  const views = (['photo', 'skin'] as const).map((id) => ({ id, name: t(`fruit.view.${id}`) }));
  const { author, mayCorrect } = useCorrector({ isSigned, atDesk });
  const takeOut = (undone: boolean) => act('takeOutCapture', { id: capture.id, undone, author });
  async function remove(): Promise<void> {
    if (!(await takeOut(true))) return;
    notify('done', t('fruit.undone'), { label: t('fruit.restore'), run: () => void takeOut(false) });
    onClose();
  }
  return (
    <div className="evidence">
      <div className="stack">
        <WholePhoto evidence={evidence} />
        {capture.undoneAt && (
          <p className="caution row">
            {t('fruit.isUndone')} {mayCorrect && <Button onPress={() => takeOut(false)}>{t('fruit.restore')}</Button>}
          </p>
        )}
        {mayCorrect && !capture.undoneAt && (
          <div className="stack take-out">
            <MendFruit fruit={fruit} author={author} />
            <Button onPress={remove}>
              <Trash2 aria-hidden /> {t('fruit.removeCapture', { count: capture.fruits.length })}
            </Button>
          </div>
        )}
        <FruitLog lotId={capture.lotId} fruitId={fruit.id} />
      </div>
      <div className="stack close-up">
        <CapturePicture capture={capture} fruit={fruit} window={windowOf(fruit)} label={t('fruit.closeUp')}>
          {view === 'skin' && <SkinMap fruit={fruit} />}
          <FruitMarks fruit={fruit} />
        </CapturePicture>
        {frames[0] === 'kept' && (
          <Segments label={t('fruit.closeUp')} options={views} value={view} onChange={setView} />
        )}
        <FruitCorrections fruit={fruit} isSigned={isSigned} atDesk={atDesk} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div className="traits" tabIndex={0}>
        <TraitTable fruit={fruit} />
      </div>
    </div>
  );
}

/** The photo behind a fruit's numbers. */
export function FruitDialog(props: { fruit: { id: string }; atDesk?: boolean; onClose(): void }): ReactNode {
  const { fruit, atDesk = false, onClose } = props;
  const evidence = useEngine('oneFruit', { id: fruit.id });
  return (
    <Modal title={t('fruit.title', { label: evidence.data?.label ?? '' })} onClose={onClose}>
      <Loaded query={evidence}>{(data) => <EvidencePanels evidence={data} atDesk={atDesk} onClose={onClose} />}</Loaded>
    </Modal>
  );
}
