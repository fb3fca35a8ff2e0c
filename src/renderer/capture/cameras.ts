import type { Settings } from '@/contract/station';

export type Camera = NonNullable<Settings['camera']>;
export type CameraFault = 'denied' | 'missing' | 'busy' | 'frozen' | 'unplayable';

/** A browser hides ids and labels until the user has allowed the camera once. */
export async function listCameras(): Promise<Camera[]> {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices
    .filter(({ kind, deviceId }) => kind === 'videoinput' && deviceId)
    .map(({ deviceId, label }) => ({ id: deviceId, label }));
}

export function stopStream(stream: MediaStream): void {
  for (const track of stream.getTracks()) track.stop();
}

/** Asks for the camera if that is still needed, and then lists them. */
export async function discoverCameras(): Promise<Camera[]> {
  const known = await listCameras();
  if (known.length) return known;
  const stream = await navigator.mediaDevices.getUserMedia({ video: true });
  return listCameras().finally(() => stopStream(stream));
}

/** Opens this camera and never another: a silent switch would grade the wrong bench. */
export async function openCamera(wanted: Camera): Promise<MediaStream> {
  const cameras = await discoverCameras();
  const namesakes = cameras.filter(({ label }) => label === wanted.label);
  const camera = cameras.find(({ id }) => id === wanted.id) ?? (namesakes.length === 1 ? namesakes[0] : undefined);
  if (!camera) throw new DOMException(wanted.label, 'NotFoundError');
  return navigator.mediaDevices.getUserMedia({
    video: {
      deviceId: { exact: camera.id },
      width: { ideal: 1920 },
      height: { ideal: 1080 },
      frameRate: { ideal: 30 },
    },
  });
}

export function faultOf(error: unknown): CameraFault {
  const name = error instanceof DOMException ? error.name : '';
  if (name === 'NotAllowedError') return 'denied';
  return name === 'NotReadableError' || name === 'AbortError' ? 'busy' : 'missing';
}
