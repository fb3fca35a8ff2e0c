import { type RefObject, useEffect, useEffectEvent, useState } from 'react';
import type { LiveUpdate } from '@/contract/live';
import { SIMULATOR_ID } from '@/contract/station';
import { type Camera, type CameraFault, faultOf, openCamera, stopStream } from './cameras';
import { FrameFeed } from './frame-feed';
import type { SimulatedCamera } from './simulated-camera';

/** There is a feed only while frames arrive, so an old frame can never be captured. */
export type CameraState = { feed?: FrameFeed; fault?: CameraFault };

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
  simulator: SimulatedCamera,
  onUpdate: (update: LiveUpdate) => void,
): CameraState {
  const [state, setState] = useState<CameraState>({});

  const playUntilFault = useEffectEvent(async (video: HTMLVideoElement, camera: Camera, wanted: AbortSignal) => {
    const isSimulated = camera.id === SIMULATOR_ID;
    const stream = isSimulated ? simulator.open() : await openCamera(camera);
    let feed: FrameFeed | undefined;
    try {
      wanted.throwIfAborted();
      video.srcObject = stream;
      await Promise.race([video.play(), pause(2 * FROZEN_AFTER_MS)]);
      if (!video.videoWidth) return 'frozen';
      feed = new FrameFeed(video, { source: isSimulated ? 'simulator' : 'camera', camera: camera.label }, onUpdate);
      setState({ feed });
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
