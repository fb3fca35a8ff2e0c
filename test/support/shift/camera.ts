import { frameHeader } from '@/contract/live';
import type { Picture } from '@/core/picture/picture';
import { seededRandom } from '@/core/random';
import { paintTray, SIMULATED_FRAME } from '@/simulator/tray';
import { type Placed, stamp } from './sprites';

export const { width: WIDTH, height: HEIGHT } = SIMULATED_FRAME;

const random = seededRandom(1);
const BENCHES = new Map([1, 0.5].map((zoom) => [zoom, paintTray([], { width: WIDTH * zoom, height: HEIGHT * zoom })]));
/** Flipping the low bits is a cheap stand-in for sensor noise, of about ±4 levels. */
const NOISE = Int32Array.from({ length: 2 * WIDTH * HEIGHT }, () => (random() * 2 ** 24) & 0x070707);

/** A frame as the page sends it, with the picture that is inside it. */
export function film(things: readonly Placed[], zoom: 1 | 0.5, atMs: number): { bytes: Uint8Array; picture: Picture } {
  const bench = BENCHES.get(zoom) as Picture;
  const header = frameHeader(bench, atMs);
  const bytes = new Uint8Array(header.length + bench.data.length);
  bytes.set(header);
  bytes.set(bench.data, header.length);
  const picture = { ...bench, data: bytes.subarray(header.length) };
  for (const thing of things) stamp(picture, thing, zoom);
  const [words, from] = [new Int32Array(bytes.buffer, header.length), Math.floor((atMs * 7919) % (WIDTH * HEIGHT))];
  for (let i = 0; i < words.length; i++) words[i] ^= NOISE[from + i];
  return { bytes, picture };
}
