import { type RefObject, useEffect, useEffectEvent, useState } from 'react';
import { pause } from '../app/pause';
import { type CameraFault, faultOf } from './cameras';
import { FrameFeed, type Watcher } from './frame-feed';
import type { Playing, Source } from './sources';

/** There is a feed only while frames arrive, so an old frame can never be captured. */
export type CameraState = { feed?: FrameFeed; track?: MediaStreamTrack; fault?: CameraFault };

const FROZEN_AFTER_MS = 1500;
const CHECK_MS = 200;
const RETRY_MS = 1000;

/** Resolves when the source stops giving frames, or is no longer wanted. A file may rest as long as it likes. */
async function untilFault(
  playing: Playing,
  feed: FrameFeed,
  isFile: boolean,
  wanted: AbortSignal,
): Promise<CameraFault> {
  while (!wanted.aborted && playing.isConnected()) {
    // A hidden page is given no frames, which is not the camera's fault.
    if (document.hidden) feed.lastFrameAt = performance.now();
    if (!isFile && performance.now() - feed.lastFrameAt > FROZEN_AFTER_MS) return 'frozen';
    await pause(CHECK_MS);
  }
  return 'missing';
}

/** Plays a source in the video element and feeds it to the engine. A camera is opened again after any fault. */
export function useCamera(
  videoRef: RefObject<HTMLVideoElement | null>,
  source: Source,
  watcher?: Watcher,
): CameraState {
  const [state, setState] = useState<CameraState>({});
  const newest = useEffectEvent(() => watcher);
  const isFile = source.source === 'video';

  const playUntilFault = useEffectEvent(async (video: HTMLVideoElement, wanted: AbortSignal) => {
    const playing = await source.open(video);
    let feed: FrameFeed | undefined;
    try {
      wanted.throwIfAborted();
      await Promise.race([video.play(), pause(isFile ? 10 * FROZEN_AFTER_MS : FROZEN_AFTER_MS)]);
      if (!video.videoWidth) return 'frozen';
      const relay: Watcher = {
        onUpdate: (update) => newest()?.onUpdate(update),
        onOutcome: (outcome) => newest()?.onOutcome(outcome),
        onProblem: (problem) => newest()?.onProblem(problem),
      };
      feed = new FrameFeed(video, { source: source.source, camera: source.camera }, watcher && relay);
      setState({ feed, track: playing.track });
      return await untilFault(playing, feed, isFile, wanted);
    } finally {
      feed?.stop();
      playing.stop();
    }
  });

  // biome-ignore lint/correctness/useExhaustiveDependencies: the key stands for the source
  useEffect(() => {
    const interest = new AbortController();
    void (async () => {
      while (videoRef.current && !interest.signal.aborted) {
        const fault = await playUntilFault(videoRef.current, interest.signal).catch(faultOf);
        if (!interest.signal.aborted) setState({ fault: isFile ? 'unplayable' : fault });
        // Playing a file again would count its fruit again.
        if (isFile) return;
        await pause(RETRY_MS);
      }
    })();
    return () => interest.abort();
  }, [videoRef, source.key, isFile]);

  return state;
}
