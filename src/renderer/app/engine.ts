import { type BirpcReturn, createBirpc } from 'birpc';
import { t } from 'i18next';
import type { Call, CallInput, CallResult, EngineApi, PageEvents } from '@/contract/api';
import { type Failure, LycoError } from '@/contract/errors';
import { JSON_MESSAGES } from '@/contract/rpc-errors';
import { withPin } from '../features/pin/with-pin';
import { Cell } from './cell';

const RECONNECT_MS = 500;

export const connection = new Cell<'connecting' | 'online' | 'offline'>('connecting');
/** Rises whenever what the engine stores may have changed. */
export const changes = new Cell(0);

let rpc: BirpcReturn<EngineApi, PageEvents> | undefined;

const offline = () => new LycoError('engine-offline', t('app.offline'));

/** Addresses are relative, since the page's own path holds the secret. */
export function engineUrl(route: string, query: Record<string, string> = {}): string {
  return new URL(`${route}?${new URLSearchParams(query)}`, location.href).href;
}

export function openSocket(route: string, query?: Record<string, string>): WebSocket {
  return new WebSocket(engineUrl(route, query).replace('http', 'ws'));
}

function connect(): void {
  const socket = openSocket('calls');
  const changed = () => changes.set(changes.get() + 1);
  socket.onopen = () => {
    rpc = createBirpc<EngineApi, PageEvents>(
      { changed },
      {
        ...JSON_MESSAGES,
        post: (text) => socket.send(text),
        on: (receive) => socket.addEventListener('message', ({ data }) => receive(data)),
        timeout: -1,
      },
    );
    connection.set('online');
    changed();
  };
  socket.onclose = () => {
    rpc?.$close(offline());
    rpc = undefined;
    connection.set('offline');
    setTimeout(connect, RECONNECT_MS);
  };
}

connect();

export async function call<C extends Call>(name: C, input: CallInput<C>): Promise<CallResult<C>> {
  const api: EngineApi | undefined = rpc;
  if (!api) throw offline();
  return withPin(() => api[name](input));
}

/** A Blob, because Chromium posts one many times faster than a typed array. */
export function upload<T>(route: string, query: Record<string, string>, body: Blob): Promise<T> {
  return withPin(() => post(route, query, body));
}

async function post<T>(route: string, query: Record<string, string>, body: Blob): Promise<T> {
  const response = await fetch(engineUrl(route, query), { method: 'POST', body }).catch(() =>
    Promise.reject(offline()),
  );
  if (response.ok) return response.json();
  const { error }: { error: Failure } = await response.json();
  throw new LycoError(error.code, error.message);
}
