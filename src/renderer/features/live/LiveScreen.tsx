import { t } from 'i18next';
import { Film, FlaskConical, Video } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { SIMULATOR_ID } from '@/contract/station';
import { useCell } from '../../app/cell';
import { useSettings } from '../../app/queries';
import { SimulatedCamera } from '../../capture/simulated-camera';
import { cameraSource, fileSource, simulatedSource } from '../../capture/sources';
import { Button } from '../../ui/Button';
import { Placeholder } from '../../ui/States';
import { Bench } from './Bench';
import { chooseFirstCamera, chooseSimulator, chooseVideo, videoFile } from './CameraPicker';
import './live.css';

function SimulatedBench(): ReactNode {
  const { convention, presentation, mode } = useSettings();
  const [simulator] = useState(() => new SimulatedCamera());
  const isBelt = mode === 'flow';
  useEffect(() => simulator.setUp({ convention, presentation, isBelt }), [simulator, convention, presentation, isBelt]);
  return (
    <Bench
      source={simulatedSource(simulator, t('live.simulator'))}
      onNextTray={isBelt ? undefined : () => simulator.nextTray()}
    />
  );
}

export function LiveScreen(): ReactNode {
  const { camera, cameraLocks } = useSettings();
  const file = useCell(videoFile);
  // Coming back to this screen would play the file, and count its fruit, once more.
  useEffect(() => () => videoFile.set(undefined), []);
  if (file) return <Bench key={`${file.name} ${file.lastModified}`} source={fileSource(file)} />;
  if (camera?.id === SIMULATOR_ID) return <SimulatedBench />;
  if (camera) return <Bench key={camera.id} source={cameraSource(camera, cameraLocks)} />;
  return (
    <Placeholder Icon={Video} title={t('live.welcome')} text={t('live.welcomeText')}>
      <Button primary onPress={chooseFirstCamera}>
        <Video aria-hidden /> {t('live.useCamera')}
      </Button>
      <Button onPress={chooseSimulator}>
        <FlaskConical aria-hidden /> {t('live.trySimulator')}
      </Button>
      <Button onPress={chooseVideo}>
        <Film aria-hidden /> {t('live.playVideo')}
      </Button>
    </Placeholder>
  );
}
