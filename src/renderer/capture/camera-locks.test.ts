import { expect, it } from 'vitest';
import { applyLocks, currentLockValues, lockedControls } from './camera-locks';

function cameraObeying(obeys: (name: string) => boolean) {
  const settings = {
    exposureMode: 'continuous',
    exposureTime: 156,
    whiteBalanceMode: 'continuous',
    colorTemperature: 4600,
  };
  return {
    getSettings: () => ({ ...settings, width: 1280 }),
    async applyConstraints({ advanced = [] }: MediaTrackConstraints = {}) {
      if (Object.keys(advanced[0]).every(obeys)) Object.assign(settings, advanced[0]);
    },
  };
}

it.each([
  ['obeys', () => true, ['exposure', 'whiteBalance']],
  ['obeys for exposure alone', (name: string) => name.startsWith('exposure'), ['exposure']],
  ['ignores its constraints', () => false, []],
])('a camera that %s reads back what it really locked', async (_how, obeys, locked) => {
  const camera = cameraObeying(obeys);
  expect(currentLockValues(camera)).toEqual({
    exposureMode: 'manual',
    whiteBalanceMode: 'manual',
    exposureTime: 156,
    colorTemperature: 4600,
  });
  await applyLocks(camera, currentLockValues(camera));
  expect(lockedControls(camera)).toEqual(locked);
});
