import { t } from 'i18next';
import { CircleCheck, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/Button';
import { useCell } from './cell';
import { connection } from './engine';
import { notice } from './notices';

export function OfflineBanner(): ReactNode {
  if (useCell(connection) !== 'offline') return null;
  return (
    <div className="offline" role="alert">
      <TriangleAlert aria-hidden /> {t('app.offline')} {t('app.offlineAdvice')}
    </div>
  );
}

export function NoticeBar(): ReactNode {
  const shown = useCell(notice);
  const runAction = () => {
    notice.set(undefined);
    shown?.action?.run();
  };
  return (
    <div className="notices" role="status" data-react-aria-top-layer>
      {shown && (
        <div className={`notice ${shown.kind}`}>
          {shown.kind === 'done' ? <CircleCheck aria-hidden /> : <TriangleAlert aria-hidden />}
          {shown.text}
          {shown.action && <Button onPress={runAction}>{shown.action.label}</Button>}
        </div>
      )}
    </div>
  );
}
