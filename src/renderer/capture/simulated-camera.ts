import type { Settings } from '@/contract/station';
import { CONVENTION_ANGLES } from '@/core/pose/pose';
import { type Random, seededRandom } from '@/core/random';
import { layTray, paintTray, SIMULATED_FRAME } from '@/simulator/tray';

const FRAMES_PER_SECOND = 30;
const SLIDE_MS = 700;
const BELT_MS = 3000;

type Layout = Pick<Settings, 'convention' | 'presentation'> & { isBelt: boolean };

function drawTray(random: Random, { convention, presentation }: Layout): OffscreenCanvas {
  const angle = CONVENTION_ANGLES[convention === 'auto' ? 'down' : convention];
  const { width, height, data } = paintTray(layTray(random, presentation, angle));
  const tray = new OffscreenCanvas(width, height);
  tray.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(data), width), 0, 0);
  return tray;
}

/** Drawn trays as a video stream, which the rest of the station cannot tell from a camera's. */
export class SimulatedCamera {
  private readonly canvas = Object.assign(document.createElement('canvas'), SIMULATED_FRAME);
  private readonly random = seededRandom(Date.now() % 2 ** 31);
  private layout: Layout = { convention: 'auto', presentation: 'whole', isBelt: false };
  private leaving?: OffscreenCanvas;
  private tray?: OffscreenCanvas;
  private arrivedAt = 0;

  open(): MediaStream {
    this.paint();
    const stream = this.canvas.captureStream();
    const timer = setInterval(() => (stream.active ? this.paint() : clearInterval(timer)), 1000 / FRAMES_PER_SECOND);
    return stream;
  }

  setUp(layout: Layout): void {
    this.layout = layout;
    this.nextTray();
  }

  /** A belt is one tray after another, at an even speed. */
  nextTray(): void {
    [this.leaving, this.tray] = [this.tray, drawTray(this.random, this.layout)];
    this.arrivedAt = performance.now() + (this.leaving ? this.travelMs : 0);
  }

  private get travelMs(): number {
    return this.layout.isBelt ? BELT_MS : SLIDE_MS;
  }

  private paint(): void {
    const { isBelt } = this.layout;
    if (isBelt && performance.now() > this.arrivedAt) this.nextTray();
    const remaining = Math.max(0, (this.arrivedAt - performance.now()) / this.travelMs);
    const left = Math.round(this.canvas.width * remaining ** (isBelt ? 1 : 2));
    const context = this.canvas.getContext('2d');
    if (this.leaving && left) context?.drawImage(this.leaving, left - this.canvas.width, 0);
    if (this.tray) context?.drawImage(this.tray, left, 0);
  }
}
