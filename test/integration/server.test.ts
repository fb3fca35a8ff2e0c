import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { get, type IncomingMessage, request } from 'node:http';
import { json, text } from 'node:stream/consumers';
import { afterAll, expect, it } from 'vitest';
import { WebSocket } from 'ws';
import { fromBufferPromise } from 'yauzl';
import { LIMITS } from '@/contract/limits';
import { scratchFolder, serveStation } from '../support/lyco';

const dataDir = scratchFolder();
const served = await serveStation(dataDir);
const { port, pathname: home } = new URL(served.url);
afterAll(served.kill);

async function statusOf(path: string, headers = {}): Promise<number | undefined> {
  const [response] = (await once(get({ host: '127.0.0.1', port, path, headers }), 'response')) as [IncomingMessage];
  return response.resume().statusCode;
}

async function answerTo(route: string, message: string | Buffer) {
  const socket = new WebSocket(served.url + route);
  await once(socket, 'open');
  socket.send(message);
  const [answer] = await Promise.race([once(socket, 'message'), once(socket, 'close')]);
  socket.close();
  return JSON.parse(String(answer));
}

const call = (name: string, input?: object) =>
  answerTo('calls', JSON.stringify({ t: 'q', i: '1', m: name, a: [input] }));

it('serves its page only with the secret, to its own origin and host', async () => {
  expect(await statusOf(home)).toBe(200);
  expect(await statusOf('/')).toBe(403);
  expect(await statusOf('/wrong/')).toBe(403);
  expect(await statusOf(home, { Origin: 'http://example.test' })).toBe(403);
  expect(await statusOf(home, { Host: 'example.test' })).toBe(403);
  await expect(once(new WebSocket(`${served.url}calls`, { origin: 'http://example.test' }), 'open')).rejects.toThrow(
    '403',
  );
});

it('serves nothing but its own files', async () => {
  expect(await statusOf(`${home}../main/lyco.js`)).toBe(404);
  expect(await statusOf(`${home}..%2f..%2fpackage.json`)).toBe(404);
  for (const trick of [
    '%2e%2e/main/lyco.js',
    '..%5c..%5cpackage.json',
    '/etc/passwd',
    '%00',
    '%',
    `/${encodeURI(dataDir)}/lyco.db`,
  ]) {
    expect([trick, await statusOf(home + trick)]).toEqual([trick, 404]);
  }
});

it('refuses an upload or a message past its limit before reading it', async () => {
  const path = `${home}photo?lotId=${randomUUID()}&name=a`;
  const upload = request({ host: '127.0.0.1', port, path, method: 'POST', headers: { 'Content-Length': 3e9 } });
  upload.flushHeaders();
  const [response] = await once(upload, 'response');
  expect(await json(response)).toMatchObject({ error: { code: 'too-large' } });
  upload.on('error', () => {}).destroy();
  // The socket is dropped, so its closing code may not arrive.
  const [TOO_BIG, DROPPED] = [1009, 1006];
  expect([TOO_BIG, DROPPED]).toContain(await answerTo('frames?viewId=a', Buffer.alloc(LIMITS.messageBytes + 1)));
});

it('gives a support bundle with its log and state, and neither secret nor names', async () => {
  await call('changeSettings', { operator: 'Operator 1' });
  await call('lot', { id: randomUUID() });
  const zip = await fromBufferPromise(Buffer.from(await (await fetch(`${served.url}support.zip`)).arrayBuffer()));
  const files: Record<string, string> = {};
  for await (const entry of zip.eachEntry()) files[entry.fileName] = await text(await zip.openReadStreamPromise(entry));
  expect(files).toEqual({
    'station.json': expect.stringContaining('"part": "Device"'),
    'logs/engine.log': expect.stringContaining('lot: not-found'),
  });
  expect(JSON.stringify(files)).not.toMatch(new RegExp(`Operator 1|${home.slice(1, -1)}`));
});

it('checks every call, and survives a message that is not one', async () => {
  await answerTo('calls', 'not JSON');
  expect((await call('openLot', { code: '  ' })).e).toEqual({ code: 'bad-input', message: 'A lot needs a code.' });
  expect((await call('lot', { id: randomUUID() })).e.code).toBe('not-found');
  expect((await answerTo('frames?viewId=a', Buffer.alloc(50))).error.code).toBe('bad-input');
  expect((await call('status')).r.model.name).toBe('bench');
});

it('changes only the settings that a call names', async () => {
  await call('changeSettings', { theme: 'dark' });
  await call('changeSettings', { convention: 'left' });
  expect((await call('settings')).r).toMatchObject({ theme: 'dark', convention: 'left', port: Number(port) });
});

it('keeps its port, but not its secret, from launch to launch', async () => {
  await served.kill();
  const again = await serveStation(dataDir);
  await again.kill();
  expect(new URL(again.url).port).toBe(port);
  expect(again.url).not.toBe(served.url);
});
