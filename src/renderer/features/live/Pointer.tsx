import { polygonContains } from 'd3-polygon';
import { t } from 'i18next';
import { type KeyboardEvent, type MouseEvent, type ReactNode, useState } from 'react';
import type { Counted } from '@/contract/live';
import type { Point } from '@/core/geometry/outline';
import { clamp } from '@/core/numbers';
import { letterbox } from '../../capture/draw-overlay';
import type { LiveBench } from './use-bench';

const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP_SHARE = 0.02;

/** Covers the picture. A press on a counted fruit opens it, and one anywhere else adds the fruit that lies there. */
export function Pointer({ bench, onOpen }: { bench: LiveBench; onOpen(counted: Counted): void }): ReactNode {
  /** The keyboard's cross-hair, in shares of the stage. */
  const [[across, down], setCross] = useState<Point>([0.5, 0.5]);

  function pressAt(stage: Element, [x, y]: Point): void {
    const [update, feed] = [bench.latest.current, bench.camera.feed];
    if (!update || !feed) return;
    const { zoom, left, top } = letterbox(stage, update);
    const point: Point = [(x - left) / zoom, (y - top) / zoom];
    if (Math.min(...point, update.width - point[0], update.height - point[1]) < 0) return;
    const counted = update.fruits.find(({ outline }) => polygonContains(outline, point))?.counted;
    const toFull = feed.size.width / update.width;
    if (counted && counted.state !== 'undone') onOpen(counted);
    else bench.capture([point[0] * toFull, point[1] * toFull]);
  }

  function onClick({ currentTarget: stage, detail, clientX, clientY }: MouseEvent): void {
    const { left, top, width, height } = stage.getBoundingClientRect();
    const isByKeyboard = detail === 0;
    pressAt(stage, isByKeyboard ? [across * width, down * height] : [clientX - left, clientY - top]);
  }

  function onKeyDown({ key }: KeyboardEvent): void {
    const [dx, dy] = ARROWS[key] ?? [0, 0];
    setCross([clamp(across + dx * STEP_SHARE, 0, 1), clamp(down + dy * STEP_SHARE, 0, 1)]);
  }

  return (
    <button type="button" className="pointer" aria-label={t('live.pointer')} onClick={onClick} onKeyDown={onKeyDown}>
      <span style={{ left: `${100 * across}%`, top: `${100 * down}%` }} />
    </button>
  );
}
