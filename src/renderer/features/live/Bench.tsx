import { t } from 'i18next';
import { ArrowRight, Camera as CameraIcon, VideoOff } from 'lucide-react';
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
import { Placeholder } from '../../ui/States';
import { describeSaved } from '../lots/describe-saved';
import { LotDialog, useCurrentLot } from '../lots/LotChooser';
import { BenchSetupControls } from '../settings/BenchSetupControls';
import { CameraPicker } from './CameraPicker';
import { LotPanel } from './LotPanel';
import { RecentFruit } from './RecentFruit';

export function Bench({ camera }: { camera: Camera }): ReactNode {
  const simulated = camera.id === SIMULATOR_ID;
  const { convention, presentation } = useSettings();
  const lot = useCurrentLot(simulated);
  const video = useRef<HTMLVideoElement>(null);
  const overlay = useRef<HTMLCanvasElement>(null);
  const [simulator] = useState(() => new SimulatedCamera());
  const [inView, setInView] = useState(0);
  const [needsLot, setNeedsLot] = useState(false);

  useEffect(() => {
    if (simulated) simulator.nextTray({ convention, presentation });
  }, [simulated, simulator, convention, presentation]);

  const { feed, fault } = useCamera(video, camera, simulator, (update) => {
    if (overlay.current) drawOverlay(overlay.current, update);
    setInView(update.fruits.length);
  });

  const nextTray = () => simulator.nextTray({ convention, presentation });

  async function capture(): Promise<void> {
    if (!lot) return setNeedsLot(true);
    if (!feed) return;
    try {
      notify('done', describeSaved(await feed.capture(lot.id)));
    } catch (error) {
      notify('problem', messageOf(error));
    }
  }
  useKeys({ ' ': capture, ...(simulated && { n: nextTray }) });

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
      <div className="stage" data-playing={!!feed}>
        <video ref={video} muted playsInline />
        <canvas ref={overlay} />
        {simulated && <span className="badge">{t('live.simulatedBadge')}</span>}
        {fault && <Placeholder Icon={VideoOff} title={t(`cameraFault.${fault}`)} text={t('live.resumes')} />}
        {!feed && !fault && <div className="state">{t('live.opening')}</div>}
      </div>
      <LotPanel lot={lot} simulated={simulated}>
        <p className="in-view">{feed ? t('live.inView', { count: inView }) : t('live.noPicture')}</p>
        <Button primary className="capture" isDisabled={!feed} onPress={capture}>
          <CameraIcon aria-hidden /> {t('live.capture')} <kbd>{t('live.space')}</kbd>
        </Button>
      </LotPanel>
      <RecentFruit lotId={lot?.id} />
      {needsLot && <LotDialog simulated={simulated} onClose={() => setNeedsLot(false)} />}
    </div>
  );
}
