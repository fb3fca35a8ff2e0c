import { t } from 'i18next';
import { FlaskConical, Video } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSettings } from '../../app/queries';
import { Button } from '../../ui/Button';
import { Placeholder } from '../../ui/States';
import { Bench } from './Bench';
import { chooseFirstCamera, chooseSimulator } from './CameraPicker';
import './live.css';

export function LiveScreen(): ReactNode {
  const { camera } = useSettings();
  if (camera) return <Bench key={camera.id} camera={camera} />;
  return (
    <Placeholder Icon={Video} title={t('live.welcome')} text={t('live.welcomeText')}>
      <Button primary onPress={chooseFirstCamera}>
        <Video aria-hidden /> {t('live.useCamera')}
      </Button>
      <Button onPress={chooseSimulator}>
        <FlaskConical aria-hidden /> {t('live.trySimulator')}
      </Button>
    </Placeholder>
  );
}
