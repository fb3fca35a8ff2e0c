import { t } from 'i18next';
import { VideoOff } from 'lucide-react';
import type { ReactNode, RefObject } from 'react';
import type { CameraState } from '../../capture/use-camera';
import { Placeholder } from '../../ui/States';

/** The camera's picture with `children` over it, or why there is none. */
export function Stage({
  videoRef,
  state: { feed, fault },
  children,
}: {
  videoRef: RefObject<HTMLVideoElement | null>;
  state: CameraState;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="stage" data-playing={!!feed}>
      <video ref={videoRef} muted playsInline />
      {children}
      {fault && (
        <Placeholder
          Icon={VideoOff}
          title={t(`cameraFault.${fault}`)}
          text={fault === 'unplayable' ? undefined : t('live.resumes')}
        />
      )}
      {!feed && !fault && <div className="state">{t('live.opening')}</div>}
    </div>
  );
}
