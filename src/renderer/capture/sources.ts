import type { View } from '@/contract/live';
import type { Settings } from '@/contract/station';
import { applyLocks } from './camera-locks';
import { type Camera, openCamera, stopStream } from './cameras';
import type { SimulatedCamera } from './simulated-camera';

export interface Playing {
  track?: MediaStreamTrack;
  isConnected(): boolean;
  stop(): void;
}

/** Whatever can put pictures into the video element. */
export interface Source extends Omit<View, 'viewId'> {
  /** The source is opened afresh when this changes. */
  key: unknown;
  open(video: HTMLVideoElement): Promise<Playing>;
}

function playing(video: HTMLVideoElement, stream: MediaStream): Playing {
  video.srcObject = stream;
  return { track: stream.getVideoTracks()[0], isConnected: () => stream.active, stop: () => stopStream(stream) };
}

export function cameraSource(camera: Camera, locks: Settings['cameraLocks']): Source {
  async function open(video: HTMLVideoElement): Promise<Playing> {
    const stream = await openCamera(camera);
    await applyLocks(stream.getVideoTracks()[0], locks[camera.label] ?? {});
    return playing(video, stream);
  }
  return { source: 'camera', camera: camera.label, key: camera.id, open };
}

export function simulatedSource(simulator: SimulatedCamera, name: string): Source {
  return { source: 'simulator', camera: name, key: simulator, open: async (video) => playing(video, simulator.open()) };
}

export function fileSource(file: File): Source {
  async function open(video: HTMLVideoElement): Promise<Playing> {
    const url = URL.createObjectURL(file);
    Object.assign(video, { srcObject: null, src: url });
    return { isConnected: () => !video.error, stop: () => URL.revokeObjectURL(url) };
  }
  return { source: 'video', camera: file.name, key: file, open };
}
