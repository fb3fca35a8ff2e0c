import type { CalibrationSummary } from '@/contract/calibration';
import { useCell } from '../../app/cell';
import { useEngine } from '../../app/queries';
import { feedStatus } from '../../capture/frame-feed';

/** That of the camera now playing, at the resolution that it now gives. */
export function useCalibration(): CalibrationSummary | undefined {
  const feed = useCell(feedStatus);
  const all = useEngine('calibrations', undefined).data;
  return all?.find(
    ({ camera, width, height }) => camera === feed?.camera && width === feed.width && height === feed.height,
  );
}

/** Whether the ball has passed today, both in the centre and in a corner. */
export function dailyCheckOf({ checks }: CalibrationSummary): 'passed' | 'failed' | 'due' {
  const latest = (['centre', 'corner'] as const).map((place) => checks.find((check) => check.place === place));
  if (latest.some((check) => check && !check.passed)) return 'failed';
  const today = new Date().toDateString();
  return latest.every((check) => check && new Date(check.checkedAt).toDateString() === today) ? 'passed' : 'due';
}
