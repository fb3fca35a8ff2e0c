import { type RefObject, useEffect, useEffectEvent, useState } from 'react';
import type { LiveUpdate } from '@/contract/live';
import { useSettings } from '../app/queries';
import { applyLocks } from './camera-locks';
import { type Camera, type CameraFault, faultOf, openCamera, stopStream } from './cameras';
import { FrameFeed } from './frame-feed';
import type { SimulatedCamera } from './simulated-camera';

/** There is a feed only while frames arrive, so an old frame can never be captured. */
export type CameraState = { feed?: FrameFeed; track?: MediaStreamTrack; fault?: CameraFault };

const FROZEN_AFTER_MS = 1500;
const CHECK_MS = 250;
const RETRY_MS = 1000;

const pause = (ms: number) => new Promise((resume) => setTimeout(resume, ms));

/** Resolves when the camera stops giving frames, or is no longer wanted. */
async function untilFault(stream: MediaStream, feed: FrameFeed, wanted: AbortSignal): Promise<CameraFault> {
  while (!wanted.aborted && stream.active) {
    // A hidden page is given no frames, which is not the camera's fault.
    if (document.hidden) feed.lastFrameAt = performance.now();
    if (performance.now() - feed.lastFrameAt > FROZEN_AFTER_MS) return 'frozen';
    await pause(CHECK_MS);
  }
  return 'missing';
}

/** Plays a camera in the video element, feeds it to the engine, and opens it again after any fault. */
export function useCamera(
  videoRef: RefObject<HTMLVideoElement | null>,
  { id, label }: Camera,
  onUpdate: (update: LiveUpdate) => void,
  simulator?: SimulatedCamera,
): CameraState {
  const { cameraLocks } = useSettings();
  const [state, setState] = useState<CameraState>({});

  const playUntilFault = useEffectEvent(async (video: HTMLVideoElement, camera: Camera, wanted: AbortSignal) => {
    const stream = simulator ? simulator.open() : await openCamera(camera);
    const [track] = stream.getVideoTracks();
    let feed: FrameFeed | undefined;
    try {
      await applyLocks(track, cameraLocks[camera.label] ?? {});
      wanted.throwIfAborted();
      video.srcObject = stream;
      await Promise.race([video.play(), pause(2 * FROZEN_AFTER_MS)]);
      if (!video.videoWidth) return 'frozen';
      feed = new FrameFeed(video, { source: simulator ? 'simulator' : 'camera', camera: camera.label }, onUpdate);
      setState({ feed, track });
      return await untilFault(stream, feed, wanted);
    } finally {
      feed?.stop();
      stopStream(stream);
    }
  });

  useEffect(() => {
    const interest = new AbortController();
    void (async () => {
      while (videoRef.current && !interest.signal.aborted) {
        const fault = await playUntilFault(videoRef.current, { id, label }, interest.signal).catch(faultOf);
        if (!interest.signal.aborted) setState({ fault });
        await pause(RETRY_MS);
      }
    })();
    return () => interest.abort();
  }, [videoRef, id, label]);

  return state;
}
