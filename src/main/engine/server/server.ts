import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import sirv from 'sirv';
import { WebSocketServer } from 'ws';
import { failureOf, LycoError, messageOf } from '@/contract/errors';
import { LIMITS } from '@/contract/limits';
import { describeDevice } from '@/contract/station';
import { INSTALL_ROOT } from '../install-root';
import { doChores } from '../services/chores';
import { handlersFor } from '../services/handlers';
import { Station, type StationOptions } from '../services/station';
import { changeSettings, readSettings } from '../store/settings';
import { computerFinding } from '../upkeep/findings';
import { log, logged, startLog } from '../upkeep/log';
import { admit, LOOPBACK, SECURITY_HEADERS } from './access';
import { routesFor } from './routes';
import { sendJson } from './routes/route';
import { serveCalls, serveFrames } from './sockets';

export interface ServeOptions extends StationOptions {
  secret: string;
  port?: number;
}

const WATCH_MS = 1000;

function requestListener(station: Station, secret: string): RequestListener {
  const routes = routesFor(station);
  // sirv lists the folder once and serves only what it listed.
  const serveRenderer = sirv(path.join(INSTALL_ROOT, 'out', 'renderer'), { etag: true });
  return (request, response) => {
    response.setHeaders(new Map(Object.entries(SECURITY_HEADERS)));
    const url = admit(request, secret);
    if (!url) return void response.writeHead(403).end('Open the address that Lyco printed when it started.');
    const route = routes.get(`${request.method} ${url.pathname}`);
    if (!route) return serveRenderer(Object.assign(request, { url: url.pathname }), response);
    route(Object.fromEntries(url.searchParams), request, response).catch((cause) => {
      const error = logged(url.pathname, cause);
      if (response.headersSent) response.destroy();
      else sendJson(response, error instanceof LycoError ? 400 : 500, { error: failureOf(error) });
    });
  };
}

function acceptSockets(server: Server, station: Station, secret: string): void {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: LIMITS.messageBytes });
  const handlers = handlersFor(station);
  server.on('upgrade', (request, connection, head) => {
    const url = admit(request, secret);
    if (!url) return void connection.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n');
    sockets.handleUpgrade(request, connection, head, (socket) => {
      socket.on('error', () => socket.terminate());
      if (url.pathname === '/frames') serveFrames(socket, station, url.searchParams.get('viewId') ?? '');
      else serveCalls(socket, station, handlers);
    });
  });
}

async function listen(server: Server, port: number): Promise<number> {
  await once(server.listen(port, LOOPBACK), 'listening');
  return (server.address() as AddressInfo).port;
}

/** The port is kept from launch to launch, because a browser ties camera ids and permission to it. */
async function listenOnUsualPort(server: Server, { store }: Station): Promise<number> {
  const usual = readSettings(store).port;
  const port = await listen(server, usual).catch(() => listen(server, 0));
  if (!usual) changeSettings(store, { port });
  return port;
}

async function startStation(options: StationOptions, secret: string): Promise<Station> {
  // Whatever the engine writes is for this user alone.
  process.umask(0o077);
  startLog(options.dataDir, 'engine', secret);
  log.info(`Starting Lyco ${computerFinding().text}`);
  process.on('uncaughtExceptionMonitor', (error) => log.error('The engine stops:', error));
  const station = await Station.start(options).catch((error) => Promise.reject(logged('start', error)));
  log.info(`Running on ${describeDevice((await station.vision.describe()).device)}`);
  return station;
}

/** The command line may write while the app runs, and the pages should show it. */
function announceOtherWriters(station: Station): void {
  const version = station.store.db.prepare('PRAGMA data_version').pluck();
  let seen = version.get();
  const look = () => {
    const now = version.get();
    if (now !== seen) station.emit('changed');
    seen = now;
  };
  // A database that cannot be read is reported by whichever call needs it.
  setInterval(
    () =>
      Promise.resolve()
        .then(look)
        .catch(() => {}),
    WATCH_MS,
  ).unref();
}

/** Starts the station and gives its address, which holds the secret. It runs until the process ends. */
export async function serve({ secret, port, ...options }: ServeOptions): Promise<{ url: string; station: Station }> {
  const station = await startStation(options, secret);
  const server = createServer(requestListener(station, secret));
  acceptSockets(server, station, secret);
  const listening = port === undefined ? listenOnUsualPort(server, station) : listen(server, port);
  const used = await listening.catch((error) => {
    throw new LycoError('bad-input', `Cannot listen on port ${port}: ${messageOf(error)}.`);
  });
  announceOtherWriters(station);
  void doChores(station);
  return { url: `http://${LOOPBACK}:${used}/${secret}/`, station };
}
