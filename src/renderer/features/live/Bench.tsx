import { t } from 'i18next';
import { ArrowRight, Camera as CameraIcon } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { messageOf } from '@/contract/errors';
import { SIMULATOR_ID } from '@/contract/station';
import { notify } from '../../app/notices';
import { useSettings } from '../../app/queries';
import { useKeys } from '../../app/use-keys';
import type { Camera } from '../../capture/cameras';
import { drawOverlay } from '../../capture/draw-overlay';
import { SimulatedCamera } from '../../capture/simulated-camera';
import { useCamera } from '../../capture/use-camera';
import { Button } from '../../ui/Button';

import { describeSaved } from '../lots/describe-saved';
import { LotDialog, useCurrentLot } from '../lots/LotChooser';
import { BenchSetupControls } from '../settings/BenchSetupControls';
import { CameraPicker } from './CameraPicker';
import { LotPanel } from './LotPanel';
import { RecentFruit } from './RecentFruit';
import { Stage } from './Stage';

/** Flags that are about the whole bench, and not one fruit. */
const BENCH_ALARMS = ['camera-moved', 'light-changed', 'marks-hidden', 'check-failed', 'no-own-colours'] as const;

export function Bench({ camera }: { camera: Camera }): ReactNode {
  const simulated = camera.id === SIMULATOR_ID;
  const { convention, presentation } = useSettings();
  const lot = useCurrentLot(simulated);
  const video = useRef<HTMLVideoElement>(null);
  const overlay = useRef<HTMLCanvasElement>(null);
  const [simulator] = useState(() => (simulated ? new SimulatedCamera() : undefined));
  const [inView, setInView] = useState(0);
  const [alarm, setAlarm] = useState<(typeof BENCH_ALARMS)[number]>();
  const [needsLot, setNeedsLot] = useState(false);

  useEffect(() => {
    simulator?.nextTray({ convention, presentation });
  }, [simulator, convention, presentation]);

  const state = useCamera(
    video,
    camera,
    (update) => {
      if (overlay.current) drawOverlay(overlay.current, update);
      setInView(update.fruits.length);
      setAlarm(BENCH_ALARMS.find((each) => update.fruits.some(({ measured }) => measured?.flags.includes(each))));
    },
    simulator,
  );
  const { feed } = state;

  const nextTray = () => simulator?.nextTray({ convention, presentation });

  async function capture(secondSide = false): Promise<void> {
    if (!lot) return setNeedsLot(true);
    if (!feed) return;
    try {
      const saved = await feed.capture(lot.id, secondSide);
      notify('done', secondSide ? t('live.merged', { count: saved.fruit }) : describeSaved(saved));
    } catch (error) {
      notify('problem', messageOf(error));
    }
  }
  useKeys({ ' ': capture, t: () => capture(true), ...(simulated && { n: nextTray }) });

  return (
    <div className="bench">
      <header className="row">
        <CameraPicker camera={camera} />
        <BenchSetupControls />
        {simulated && (
          <Button className="push" onPress={nextTray}>
            <ArrowRight aria-hidden /> {t('live.nextTray')} <kbd>N</kbd>
          </Button>
        )}
      </header>
      <Stage videoRef={video} state={state}>
        <canvas ref={overlay} />
        {simulated && <span className="badge">{t('live.simulatedBadge')}</span>}
        {alarm && (
          <p className="caution refusal" role="alert">
            {t(`flag.${alarm}`)}
          </p>
        )}
      </Stage>
      <LotPanel lot={lot} simulated={simulated}>
        <p className="in-view">{feed ? t('live.inView', { count: inView }) : t('live.noPicture')}</p>
        <Button primary className="capture" isDisabled={!feed} onPress={() => capture()}>
          <CameraIcon aria-hidden /> {t('live.capture')} <kbd>{t('live.space')}</kbd>
        </Button>
        {!simulated && presentation === 'whole' && (
          <Button isDisabled={!feed} onPress={() => capture(true)}>
            {t('live.secondSide')} <kbd>T</kbd>
          </Button>
        )}
      </LotPanel>
      <RecentFruit lotId={lot?.id} />
      {needsLot && <LotDialog simulated={simulated} onClose={() => setNeedsLot(false)} />}
    </div>
  );
}
