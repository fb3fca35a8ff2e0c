import { t } from 'i18next';
import { type ReactNode, useEffect, useState } from 'react';
import { SIMULATOR_ID } from '@/contract/station';
import { Cell, useCell } from '../../app/cell';
import { notify } from '../../app/notices';
import { act, useSettings } from '../../app/queries';
import { type Camera, discoverCameras, faultOf, listCameras } from '../../capture/cameras';
import { Select } from '../../ui/Choices';

const FIND_CAMERA = 'find';
const PICK_VIDEO = 'pick-video';
const PLAYING_VIDEO = 'video';

/** A file that stands in for the camera until another source is chosen. */
export const videoFile = new Cell<File | undefined>(undefined);

export function chooseVideo(): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept: 'video/*' });
  input.onchange = () => videoFile.set(input.files?.[0]);
  input.click();
}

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

export function CameraPicker({ offersFiles }: { offersFiles?: boolean }): ReactNode {
  const [{ camera }, file] = [useSettings(), useCell(videoFile)];
  const [cameras, setCameras] = useState<Camera[]>([]);
  useEffect(() => {
    const refresh = () => void listCameras().then(setCameras);
    refresh();
    navigator.mediaDevices.addEventListener('devicechange', refresh);
    return () => navigator.mediaDevices.removeEventListener('devicechange', refresh);
  }, []);

  const isListed = !camera || camera.id === SIMULATOR_ID || cameras.some(({ id }) => id === camera.id);
  const real = isListed ? cameras : [camera, ...cameras];
  const options = [
    ...real.map(({ id, label }) => ({ id, name: label })),
    ...(cameras.length ? [] : [{ id: FIND_CAMERA, name: t('live.useCamera') }]),
    { id: SIMULATOR_ID, name: t('live.simulator') },
    ...(file ? [{ id: PLAYING_VIDEO, name: file.name }] : []),
    ...(offersFiles ? [{ id: PICK_VIDEO, name: t('live.playVideo') }] : []),
  ];
  function choose(id: string): void {
    if (id === PLAYING_VIDEO) return;
    if (id !== PICK_VIDEO) videoFile.set(undefined);
    if (id === PICK_VIDEO) chooseVideo();
    else if (id === SIMULATOR_ID) void chooseSimulator();
    else if (id === FIND_CAMERA) void chooseFirstCamera();
    else void act('changeSettings', { camera: real.find((each) => each.id === id) });
  }
  return (
    <Select
      label={t('live.camera')}
      options={options}
      value={file ? PLAYING_VIDEO : (camera?.id ?? null)}
      onChange={choose}
    />
  );
}
