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

const FRAMES = Number(process.argv[2] ?? 500_000);
/** In each round the belt runs for one loop, and then stands for a minute with its fruit in view. */
const STILL_FRAMES = 1800;

const clip = beltLoop(await Cast.of(seededRandom(3))).map((things, i) =>
  [0.5, 1].map((zoom) => film(things, zoom as 1, i).bytes),
);
const dataDir = scratchFolder();
const { url, pid, kill } = await serveStation(dataDir);
const { api } = await connect(url);
const lot = await api.openLot({ code: 'Shift' });
await api.changeSettings({ mode: 'flow', lotId: lot.id });
const view = new URLSearchParams({ viewId: randomUUID(), source: 'camera', camera: 'Loop' });
const socket = new WebSocket(`${url}frames?${view}`);
await once(socket, 'open');

const megabytes = (field: string) =>
  Math.round(Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1000);
const tenths: number[] = [];
for (let frame = 0; frame < FRAMES; frame++) {
  const step = frame % (clip.length + STILL_FRAMES);
  const [small, full] = clip[Math.min(step, clip.length - 1)];
  for (const bytes of [small, full]) new DataView(bytes.buffer).setFloat64(8, frame * TICK_MS, true);
  socket.send(small);
  const [answer] = await once(socket, 'message');
  if (JSON.parse(answer).wantsFullFrame)
    await (await fetch(`${url}preview?${view}`, { method: 'POST', body: full })).json();
  if ((frame + 1) % (FRAMES / 10) === 0) tenths.push(megabytes('VmRSS'));
}
const { tallies } = await api.lot({ id: lot.id });
console.log(
  `${FRAMES} frames, ${tallies.whole.fruit} fruit saved. Engine memory after each tenth: ${tenths.join(', ')} MB; peak ${megabytes('VmHWM')} MB.`,
);
await kill();
rmSync(dataDir, { recursive: true });
