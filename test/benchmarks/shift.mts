/** The engine's memory over a shift of frames, sent as the page sends them but without waiting. Linux only. */
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { WebSocket } from 'ws';
import { seededRandom } from '@/core/random';
import { connect } from '../support/calls';
import { scratchFolder, serveStation } from '../support/lyco';
import { film } from '../support/shift/camera';
import { beltLoop } from '../support/shift/loops';
import { Cast, TICK_MS } from '../support/shift/moves';

import type { Placed } from '../support/shift/sprites';

const FRAMES = Number(process.argv[2] ?? 500_000);
/** In each round the belt runs for one loop, stands for 5 s with its fruit in view, and is then empty for 75 s. */
const [STILL_FRAMES, ROUND_FRAMES] = [150, 2500];

const bothSizes = (things: Placed[], i = 0) => [film(things, 0.5, i).bytes, film(things, 1, i).bytes];
const [clip, empty] = [beltLoop(await Cast.of(seededRandom(3))).map(bothSizes), bothSizes([])];
const dataDir = scratchFolder();
const { url, pid, kill } = await serveStation(dataDir);
const { api } = await connect(url);
const lot = await api.openLot({ code: 'Shift' });
await api.changeSettings({ mode: 'flow', lotId: lot.id });
const view = new URLSearchParams({ viewId: randomUUID(), source: 'camera', camera: 'Loop' });
const socket = new WebSocket(`${url}frames?${view}`, { generateMask: (mask) => mask.fill(0) });
await once(socket, 'open');

const megabytes = (field: string) =>
  Math.round(Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1000);

for (let frame = 0; frame < FRAMES; frame++) {
  const step = frame % ROUND_FRAMES;
  const [small, full] = step < clip.length + STILL_FRAMES ? clip[Math.min(step, clip.length - 1)] : empty;
  for (const bytes of [small, full]) new DataView(bytes.buffer).setFloat64(8, frame * TICK_MS, true);
  socket.send(small);
  const [answer] = await once(socket, 'message');
  if (JSON.parse(answer).wantsFullFrame)
    await (await fetch(`${url}preview?${view}`, { method: 'POST', body: full })).json();
  if ((frame + 1) % (FRAMES / 10) === 0) console.log(`${frame + 1} frames: ${megabytes('VmRSS')} MB`);
}
const { tallies } = await api.lot({ id: lot.id });
console.log(`${FRAMES} frames, ${tallies.whole.fruit} fruit saved. The engine's peak was ${megabytes('VmHWM')} MB.`);
await kill();
rmSync(dataDir, { recursive: true });
