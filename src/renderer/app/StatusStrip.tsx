import { t } from 'i18next';
import type { ReactNode } from 'react';
import { type CalibrationSummary, measuresSize } from '@/contract/calibration';
import { describeDevice, PROVIDER_NAMES } from '@/contract/station';
import { feedStatus } from '../capture/frame-feed';
import { dailyCheckOf, useCalibration } from '../features/calibrate/use-calibration';
import { BackupAlarm } from '../features/exchange/BackupPanel';
import { Warnings } from '../features/upkeep/Warnings';
import { useCell } from './cell';
import { errorText } from './error-text';
import { useEngine } from './queries';

function calibrationText(calibration?: CalibrationSummary): string {
  const size =
    calibration && measuresSize(calibration) ? t(`status.check.${dailyCheckOf(calibration)}`) : t('status.noScale');
  return `${size} · ${t(calibration?.colour?.error ? 'status.colour' : 'status.noColour')}`;
}

export function StatusStrip(): ReactNode {
  const status = useEngine('status', undefined).data;
  const calibration = useCalibration();
  const feed = useCell(feedStatus);
  return (
    <footer className="status-strip">
      <span>{feed ? t('status.camera', { ...feed }) : t('status.noCamera')}</span>
      {feed && <span>{t('status.rate', { rate: feed.framesPerSecond })}</span>}
      {feed && <span>{feed.isSimulated ? t('status.simulatedScale') : calibrationText(calibration)}</span>}
      <Warnings />
      {status && (
        <a href="#teach">
          {status.forest.labelledFruit
            ? t('status.taught', { count: status.forest.labelledFruit })
            : t('status.untaught')}
        </a>
      )}
      {status && (
        <a href="#settings" title={errorText(describeDevice(status.device))}>
          {t(status.device.provider === 'cpu' && status.device.skipped.length ? 'status.fallback' : 'status.device', {
            device: PROVIDER_NAMES[status.device.provider],
          })}
        </a>
      )}
      <BackupAlarm />
    </footer>
  );
}
