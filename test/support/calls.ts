import { once } from 'node:events';
import { createBirpc } from 'birpc';
import { WebSocket } from 'ws';
import type { EngineApi, PageEvents } from '@/contract/api';
import { LycoError } from '@/contract/errors';
import { JSON_MESSAGES } from '@/contract/rpc-errors';

/** Calls a served station as its page does. */
export async function connect(url: string, changed = () => {}) {
  const socket = new WebSocket(`${url}calls`).on('error', () => {});
  await once(socket, 'open');
  const api = createBirpc<EngineApi, PageEvents>(
    { changed },
    {
      ...JSON_MESSAGES,
      post: (text) => socket.send(text),
      on: (receive) => socket.on('message', (data) => receive(String(data))),
      timeout: -1,
    },
  );
  return { api };
}

export async function postPhoto(url: string, lotId: string, name: string, photo: Buffer) {
  const response = await fetch(`${url}photo?${new URLSearchParams({ lotId, name })}`, { method: 'POST', body: photo });
  const answer = await response.json();
  if (!response.ok) throw new LycoError(answer.error.code, answer.error.message);
  return answer;
}

/** Another file of the same picture: a decoder ignores what follows a JPEG's end. */
export const copyOf = (jpeg: Buffer, mark: string | number) => Buffer.concat([jpeg, Buffer.from(`${mark}`)]);
