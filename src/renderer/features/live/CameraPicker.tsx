import { t } from 'i18next';
import { type ReactNode, useEffect, useState } from 'react';
import { SIMULATOR_ID } from '@/contract/station';
import { notify } from '../../app/notices';
import { act } from '../../app/queries';
import { type Camera, discoverCameras, faultOf, listCameras } from '../../capture/cameras';
import { Select } from '../../ui/Choices';

const FIND_CAMERA = 'find';

export async function chooseSimulator(): Promise<void> {
  const { simulatedLotId } = (await act('settings', undefined)) ?? {};
  const lotId = simulatedLotId ?? (await act('openLot', { code: t('live.demoLot'), simulated: true }))?.id;
  await act('changeSettings', { camera: { id: SIMULATOR_ID, label: t('live.simulator') }, simulatedLotId: lotId });
}

export async function chooseFirstCamera(): Promise<void> {
  try {
    await act('changeSettings', { camera: (await discoverCameras())[0] });
  } catch (error) {
    notify('problem', t(`cameraFault.${faultOf(error)}`));
  }
}

export function CameraPicker({ camera }: { camera: Camera }): ReactNode {
  const [cameras, setCameras] = useState<Camera[]>([]);
  useEffect(() => {
    const refresh = () => void listCameras().then(setCameras);
    refresh();
    navigator.mediaDevices.addEventListener('devicechange', refresh);
    return () => navigator.mediaDevices.removeEventListener('devicechange', refresh);
  }, []);

  const isListed = camera.id === SIMULATOR_ID || cameras.some(({ id }) => id === camera.id);
  const real = isListed ? cameras : [camera, ...cameras];
  const options = [
    ...real.map(({ id, label }) => ({ id, name: label })),
    ...(cameras.length ? [] : [{ id: FIND_CAMERA, name: t('live.useCamera') }]),
    { id: SIMULATOR_ID, name: t('live.simulator') },
  ];
  function choose(id: string): void {
    if (id === SIMULATOR_ID) void chooseSimulator();
    else if (id === FIND_CAMERA) void chooseFirstCamera();
    else void act('changeSettings', { camera: real.find((each) => each.id === id) });
  }
  return <Select label={t('live.camera')} options={options} value={camera.id} onChange={choose} />;
}
