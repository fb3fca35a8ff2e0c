import { t } from 'i18next';
import type { LiveFruit, LiveUpdate } from '@/contract/live';
import { RIPENESS_COLOURS } from '@/contract/wording';
import { bounds, type Outline, type Point, scale, translate } from '@/core/geometry/outline';
import { aspectsWith, verdictOf } from '@/core/grading/specification';
import { clamp } from '@/core/numbers';
import { blossomPoint } from '@/core/pose/blossom-point';

const ATTENTION = '#ffd54a';
const BACKING = 'rgb(12 14 16 / 82%)';
/** Below this width on the screen, labels would hide the neighbouring fruit. */
const NARROWEST_LABELLED_PX = 64;

type Context = CanvasRenderingContext2D;

function strokeOutline(context: Context, outline: Outline, needsAttention: boolean): void {
  context.beginPath();
  for (const [x, y] of outline) context.lineTo(x, y);
  context.closePath();
  // Dark under light, so that it shows on any bench.
  Object.assign(context, { strokeStyle: BACKING, lineWidth: 4.5 }).stroke();
  context.setLineDash(needsAttention ? [8, 6] : []);
  Object.assign(context, { strokeStyle: needsAttention ? ATTENTION : '#fff', lineWidth: 2.5 }).stroke();
  context.setLineDash([]);
}

function drawDot(context: Context, [x, y]: Point, radius: number, colour: string): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(context, { fillStyle: colour }).fill();
  Object.assign(context, { strokeStyle: BACKING, lineWidth: 2 }).stroke();
}

function drawLabel(context: Context, text: string, [x, y]: Point, size: number, colour: string): void {
  context.font = `600 ${size}px "Inter Variable", sans-serif`;
  const width = context.measureText(text).width + size * 0.8;
  const centre = clamp(x, width / 2, context.canvas.clientWidth - width / 2);
  context.beginPath();
  context.roundRect(centre - width / 2, y - size * 0.72, width, size * 1.44, 5);
  Object.assign(context, { fillStyle: BACKING }).fill();
  Object.assign(context, { fillStyle: colour }).fillText(text, centre, y + 1);
}

function drawFruit(context: Context, { measured }: LiveFruit, outline: Outline): void {
  const ripeness = measured?.ripeness;
  const [left, top, width, height] = bounds(outline);
  const [x, y, size] = [left + width / 2, top + height / 2, clamp(width / 7, 13, 26)];
  const problem = measured && !measured.note ? measured.flags[0] : undefined;
  strokeOutline(context, outline, !!problem);
  if (measured?.note) drawDot(context, blossomPoint(outline, measured.blossomAngle), size / 3, '#fff');
  if (Math.max(width, height) < NARROWEST_LABELLED_PX) {
    if (ripeness) drawDot(context, [x, y], 5, RIPENESS_COLOURS[ripeness]);
    return;
  }
  if (ripeness) drawLabel(context, t(`ripeness.${ripeness}`), [x, y - size * 0.8], size, '#fff');
  if (problem) drawLabel(context, t(`flagShort.${problem}`), [x, y + size * 0.8], size * 0.9, ATTENTION);
  if (measured?.conformity && verdictOf(measured.conformity) === 'rejected') {
    const reasons = aspectsWith(measured.conformity, 'off').map((aspect) => t(`aspect.${aspect}`));
    drawLabel(context, `× ${reasons.join(', ')}`, [x, y - size * 2.4], size, ATTENTION);
  }
  if (!measured?.note) return;
  const diameter = measured.diameterMm ? ` · ${measured.diameterMm.toFixed(0)} mm` : '';
  drawLabel(context, t('fruit.note', { note: measured.note }) + diameter, [x, y + size * 0.8], size * 0.9, '#fff');
}

/** Draws over a video that is letterboxed in the same box as the canvas. Kept out of React, for the frame rate. */
export function drawOverlay(canvas: HTMLCanvasElement, { width, height, fruits }: LiveUpdate): void {
  const { clientWidth, clientHeight } = canvas;
  const context = canvas.getContext('2d');
  if (!context) return;
  // Setting the size also clears it.
  Object.assign(canvas, { width: clientWidth * devicePixelRatio, height: clientHeight * devicePixelRatio });
  context.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(context, { textAlign: 'center', textBaseline: 'middle', lineJoin: 'round' });
  const zoom = Math.min(clientWidth / width, clientHeight / height);
  const [left, top] = [(clientWidth - width * zoom) / 2, (clientHeight - height * zoom) / 2];
  for (const fruit of fruits) drawFruit(context, fruit, translate(scale(fruit.outline, zoom), left, top));
}
