import { t } from 'i18next';
import type { LiveFruit, LiveUpdate } from '@/contract/live';
import { bounds, type Outline, type Point, scale, translate } from '@/core/geometry/outline';
import { clamp } from '@/core/numbers';
import type { Size } from '@/core/picture/picture';
import { blossomPoint } from '@/core/pose/blossom-point';
import { type Sign, signOf } from './bin-signs';

const ATTENTION = '#ffd54a';
const BACKING = 'rgb(12 14 16 / 82%)';
const PLAIN = { colour: '#fff', backing: BACKING };
/** Below this width on the screen, words would hide the neighbouring fruit. */
const NARROWEST_LABELLED_PX = 64;

type Context = CanvasRenderingContext2D;

function strokeOutline(context: Context, outline: Outline, needsAttention: boolean): void {
  context.beginPath();
  for (const [x, y] of outline) context.lineTo(x, y);
  context.closePath();
  // Dark under light, so that it shows on any bench.
  Object.assign(context, { strokeStyle: BACKING, lineWidth: needsAttention ? 8 : 4.5 }).stroke();
  context.setLineDash(needsAttention ? [10, 8] : []);
  Object.assign(context, {
    strokeStyle: needsAttention ? ATTENTION : '#fff',
    lineWidth: needsAttention ? 5 : 2.5,
  }).stroke();
  context.setLineDash([]);
}

function drawDot(context: Context, [x, y]: Point, radius: number): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(context, { fillStyle: '#fff' }).fill();
  Object.assign(context, { strokeStyle: BACKING, lineWidth: 2 }).stroke();
}

/** Text that is wider than `widest` is squeezed. */
function drawLabel(
  context: Context,
  { text, colour, backing }: Omit<Sign, 'symbol'>,
  [x, y]: Point,
  size: number,
  widest: number,
): void {
  context.font = `700 ${Math.round(size)}px "Inter Variable", "Noto Sans TC Variable", sans-serif`;
  const width = Math.min(widest, context.measureText(text).width) + size * 0.6;
  const centre = clamp(x, width / 2, context.canvas.width / devicePixelRatio - width / 2);
  context.beginPath();
  context.roundRect(centre - width / 2, y - size * 0.68, width, size * 1.36, 5);
  Object.assign(context, { fillStyle: backing }).fill();
  Object.assign(context, { fillStyle: colour }).fillText(text, centre, y + 1, widest);
}

function detailOf({ measured, counted }: LiveFruit): Omit<Sign, 'symbol'> | undefined {
  if (!measured || counted?.state === 'removed') return undefined;
  const problem = measured.attention ?? (measured.note ? undefined : measured.flags[0]);
  if (problem)
    return {
      text: t(`flagShort.${problem}`),
      ...(measured.attention ? { colour: '#000', backing: ATTENTION } : PLAIN),
    };
  const diameter = measured.diameterMm ? ` · ${measured.diameterMm.toFixed(0)} mm` : '';
  return { text: t('fruit.note', { note: measured.note ?? '' }) + diameter, ...PLAIN };
}

function drawFruit(context: Context, fruit: LiveFruit, outline: Outline): void {
  const { measured, counted } = fruit;
  const [left, top, width, height] = bounds(outline);
  const span = Math.max(width, height);
  const [x, y, size] = [left + width / 2, top + height / 2, clamp(span / 4.6, 15, 40)];
  strokeOutline(context, outline, !!measured?.attention && counted?.state !== 'removed');
  if (measured?.note) drawDot(context, blossomPoint(outline, measured.blossomAngle), size / 4.5);
  const [sign, detail] = [signOf(fruit), detailOf(fruit)];
  if (span < NARROWEST_LABELLED_PX) {
    if (sign) drawLabel(context, { ...sign, text: sign.symbol }, [x, y], clamp(span / 3, 9, 18), span);
    return;
  }
  if (sign) drawLabel(context, sign, [x, y - size * 0.55], size, 1.3 * span);
  if (detail)
    drawLabel(
      context,
      detail,
      [x, y + size * 0.72],
      Math.max(13, size * (measured?.attention ? 0.75 : 0.58)),
      1.3 * span,
    );
  if (counted?.state === 'counted' && measured?.attention !== 'cut-off') {
    drawLabel(context, { text: t('live.countedMark'), ...PLAIN }, [x, top], Math.max(12, size * 0.5), span);
  }
}

/** Where a picture lies when it is letterboxed in an element. */
export function letterbox({ clientWidth, clientHeight }: Element, { width, height }: Size) {
  const zoom = Math.min(clientWidth / width, clientHeight / height);
  return { zoom, left: (clientWidth - width * zoom) / 2, top: (clientHeight - height * zoom) / 2 };
}

/** Draws over a video that is letterboxed in the same box as the canvas. Kept out of React, for the frame rate. */
export function drawOverlay(canvas: HTMLCanvasElement, update: LiveUpdate, isUnchanged = false): void {
  const context = canvas.getContext('2d');
  if (!context) return;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  else if (isUnchanged) return;
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  Object.assign(context, { textAlign: 'center', textBaseline: 'middle', lineJoin: 'round' });
  const { zoom, left, top } = letterbox(canvas, update);
  for (const fruit of update.fruits) drawFruit(context, fruit, translate(scale(fruit.outline, zoom), left, top));
}
