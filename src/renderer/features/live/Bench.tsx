import { t } from 'i18next';
import { ArrowRight, Camera as CameraIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Counted } from '@/contract/live';
import { MODES } from '@/contract/station';
import { act, useSettings } from '../../app/queries';
import { useKeys } from '../../app/use-keys';
import type { Source } from '../../capture/sources';
import { Button } from '../../ui/Button';
import { Segments } from '../../ui/Choices';
import { LotDialog, useCurrentLot } from '../lots/LotChooser';
import { BenchSetupControls } from '../settings/BenchSetupControls';
import { CameraPicker } from './CameraPicker';
import { Guidance } from './Guidance';
import { LotPanel } from './LotPanel';
import { MendDialog } from './MendDialog';
import { Pointer } from './Pointer';
import { RecentFruit } from './RecentFruit';
import { ScaleReading } from './ScaleReading';
import { Stage } from './Stage';
import { useBench } from './use-bench';

function ModeSegments(): ReactNode {
  const options = MODES.map((id) => ({ id, name: t(`live.mode.${id}`) }));
  return (
    <Segments
      label={t('live.mode.label')}
      options={options}
      value={useSettings().mode}
      onChange={(mode) => act('changeSettings', { mode })}
    />
  );
}

export function Bench({ source, onNextTray }: { source: Source; onNextTray?(): void }): ReactNode {
  const simulated = source.source === 'simulator';
  const { presentation, mode, pedalKey } = useSettings();
  const lot = useCurrentLot(simulated);
  const bench = useBench(source);
  const { feed } = bench.camera;
  const [needsLot, setNeedsLot] = useState(false);
  const [opened, setOpened] = useState<Counted>();
  const capture = () => (lot ? bench.capture() : setNeedsLot(true));
  const canTurn = !simulated && presentation === 'whole' && mode !== 'flow';

  useKeys({
    // A pedal that sends Enter leaves Space for pressing buttons.
    ...(pedalKey !== 'Enter' && { ' ': capture }),
    ...(pedalKey && { [pedalKey]: capture }),
    ...(canTurn && { t: bench.turnOver }),
    ...(bench.isTurning && { escape: bench.stopTurning }),
    ...(onNextTray && { n: onNextTray }),
    l: () => setNeedsLot(true),
    a: () => document.querySelector<HTMLElement>('.pointer')?.focus(),
  });

  return (
    <div className="bench">
      <header className="row">
        <h1 className="unseen">{t('live.title')}</h1>
        <CameraPicker offersFiles />
        <ModeSegments />
        <BenchSetupControls />
      </header>
      <Stage videoRef={bench.video} state={bench.camera}>
        <canvas ref={bench.overlay} />
        {feed && lot && <Pointer bench={bench} onOpen={setOpened} />}
        {simulated && <span className="badge">{t('live.simulatedBadge')}</span>}
        <ScaleReading />
      </Stage>
      <Guidance bench={bench} lot={lot} />
      <LotPanel lot={lot} simulated={simulated}>
        <Button primary className="capture" isDisabled={!feed} onPress={capture}>
          <CameraIcon aria-hidden /> {t(bench.isTurning ? 'live.secondSide' : 'live.capture')}{' '}
          <kbd>{t('live.space')}</kbd>
        </Button>
        {canTurn && (
          <Button isDisabled={!feed} onPress={bench.isTurning ? bench.stopTurning : bench.turnOver}>
            {bench.isTurning ? t('app.cancel') : t(mode === 'tray' ? 'live.turnOver' : 'live.secondSide')}{' '}
            <kbd>{bench.isTurning ? 'Esc' : 'T'}</kbd>
          </Button>
        )}
        {onNextTray && (
          <Button onPress={onNextTray}>
            <ArrowRight aria-hidden /> {t('live.nextTray')} <kbd>N</kbd>
          </Button>
        )}
      </LotPanel>
      <RecentFruit lotId={lot?.id} simulated={simulated} />
      {needsLot && <LotDialog simulated={simulated} onClose={() => setNeedsLot(false)} />}
      {opened && (
        <MendDialog fruitId={opened.fruitId} captureId={opened.captureId} onClose={() => setOpened(undefined)} />
      )}
    </div>
  );
}
