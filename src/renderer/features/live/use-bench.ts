import { replaceEqualDeep } from '@tanstack/react-query';
import { t } from 'i18next';
import { useRef, useState } from 'react';
import { failureOf, messageOf } from '@/contract/errors';
import type { LiveUpdate, Outcome } from '@/contract/live';
import type { Point } from '@/core/geometry/outline';

import { notify } from '../../app/notices';
import { useSettings } from '../../app/queries';
import { drawOverlay } from '../../capture/draw-overlay';
import type { Source } from '../../capture/sources';
import { useCamera } from '../../capture/use-camera';
import { play, type Sound } from '../../hardware/sounds';
import { useWakeLock } from '../../hardware/use-wake-lock';
import { openScannedLot } from '../lots/open-lot';
import { benchStateOf, EMPTY_BENCH } from './bench-state';
import { describeOutcome, soundOf } from './outcomes';

/** A pedal's contacts bounce, and a foot is heavy. */
const DEBOUNCE_MS = 300;
/** A failed save is tried again within this time, so its message stays up for as long as it keeps failing. */
const PROBLEM_SHOWN_MS = 7000;

/** Runs the bench: the camera, the overlay, and what the operator sees and hears of each save. */
export function useBench(source: Source) {
  const settings = useSettings();
  const [video, overlay] = [useRef<HTMLVideoElement>(null), useRef<HTMLCanvasElement>(null)];
  const latest = useRef<LiveUpdate>(undefined);
  const timing = useRef({ pressedAt: -Infinity, problemTimer: 0 });
  const [state, setState] = useState(EMPTY_BENCH);
  const [lastSaved, setLastSaved] = useState('');
  const [problem, setProblem] = useState('');
  const [isTurning, setTurning] = useState(false);

  const sound = (which?: Sound) => which && settings.sounds && play(which);

  function onOutcome(outcome: Outcome): void {
    if (outcome.code !== undefined) void openScannedLot(outcome.code, settings);
    const text = describeOutcome(outcome, !!settings.scale && settings.mode !== 'flow');
    if (!text) return;
    setProblem('');
    setLastSaved(text);
    sound(soundOf(outcome));
  }

  function onProblem(error: unknown): void {
    // The banner already tells of an engine that is away.
    if (failureOf(error).code === 'engine-offline') return;
    setProblem(messageOf(error));
    sound('attention');
    clearTimeout(timing.current.problemTimer);
    timing.current.problemTimer = window.setTimeout(() => setProblem(''), PROBLEM_SHOWN_MS);
  }

  function onUpdate(update: LiveUpdate): void {
    const isUnchanged = latest.current && replaceEqualDeep(latest.current, update) === latest.current;
    latest.current = update;
    if (overlay.current) drawOverlay(overlay.current, update, isUnchanged);
    setState((before) => replaceEqualDeep(before, benchStateOf(update)));
  }

  const camera = useCamera(video, source, { onUpdate, onOutcome, onProblem });
  const { feed } = camera;
  useWakeLock(!!feed);

  function refuse(error: unknown): void {
    notify('problem', messageOf(error));
    sound('attention');
  }

  function capture(point?: Point): void {
    if (performance.now() - timing.current.pressedAt < DEBOUNCE_MS) return;
    timing.current.pressedAt = performance.now();
    if (isTurning) turnOver();
    else feed?.capture(point).then(onOutcome, refuse);
  }

  function holdForTurning(isHeld: boolean): void {
    if (feed) feed.isHeld = isHeld;
    setTurning(isHeld);
  }

  /** A bench that captures by itself could take a turned fruit for a new one, so it is first told to wait. */
  function turnOver(): void {
    if (settings.mode === 'tray' && !isTurning) holdForTurning(true);
    else
      feed?.addSecondSide().then(({ improved }) => {
        holdForTurning(false);
        setLastSaved(t('live.merged', { count: improved }));
        sound('saved');
      }, refuse);
  }

  const stopTurning = () => holdForTurning(false);
  return { video, overlay, latest, camera, state, lastSaved, problem, isTurning, capture, turnOver, stopTurning };
}

export type LiveBench = ReturnType<typeof useBench>;
