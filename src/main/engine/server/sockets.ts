import { createBirpc } from 'birpc';
import type { WebSocket } from 'ws';
import type { z } from 'zod';
import { CALL_INPUTS, type Call, type Handlers, type PageEvents } from '@/contract/api';
import { failureOf } from '@/contract/errors';
import { JSON_MESSAGES } from '@/contract/rpc-errors';
import { validate } from '@/contract/validate';
import type { Station } from '../services/station';
import { logged } from '../upkeep/log';
import { handOver } from '../workers/worker-rpc';

function withCheckedInput<C extends Call>(handlers: Handlers, call: C) {
  const schemas: { [Each in Call]: z.ZodType<Parameters<Handlers[Each]>[0]> } = CALL_INPUTS;
  // JSON turns a missing argument into null.
  return async (input: unknown) => {
    try {
      return await handlers[call](validate(schemas[call], input ?? undefined));
    } catch (error) {
      throw logged(call, error);
    }
  };
}

export function serveCalls(socket: WebSocket, station: Station, handlers: Handlers): void {
  const calls = (Object.keys(CALL_INPUTS) as Call[]).map((call) => [call, withCheckedInput(handlers, call)]);
  const page = createBirpc<PageEvents, object>(Object.fromEntries(calls), {
    ...JSON_MESSAGES,
    post: (text) => socket.send(text),
    on: (receive) => socket.on('message', (data) => receive(String(data))),
    eventNames: ['changed'],
    onGeneralError: () => {
      socket.close();
      return true;
    },
  });
  const tellPage = () => void page.changed();
  station.on('changed', tellPage);
  socket.on('close', () => station.off('changed', tellPage));
}

/** Answers each small frame with the fruit in it. The page sends the next only after the answer. */
export function serveFrames(socket: WebSocket, { vision }: Station, viewId: string): void {
  socket.on('message', async (frame: Buffer) => {
    const failure = (error: unknown) => JSON.stringify({ error: failureOf(logged('frame', error)) });
    socket.send(await vision.see(viewId, handOver(frame)).catch(failure));
  });
  socket.on('close', () => void vision.closeView(viewId));
}
