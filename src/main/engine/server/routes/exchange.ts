import { z } from 'zod';
import { refuseOversizedArchive, refuseOversizedList } from '@/contract/limits';
import { listOptionsSchema } from '@/contract/lot-lists';
import { validate } from '@/contract/validate';
import { inWorker } from '../../exchange/tasks';
import { receiveArchive, sendExport } from '../../exchange/transfers';
import type { Station } from '../../services/station';

import { byId, type Route, type Routes, sendJson, upload } from './route';

/** Refuses by the stated length, before anything is read. An upload that states none is taken as endless. */
function limited(refuseOversized: (bytes: number) => void, route: Route): Route {
  return async (query, request, response) => {
    refuseOversized(Number(request.headers['content-length'] ?? Infinity));
    await route(query, request, response);
  };
}

export function exchangeRoutes(station: Station): Routes {
  const { store } = station;
  const listQuery = listOptionsSchema.extend({ write: z.stringbool() });
  const takeList = upload(listQuery, async ({ write, ...options }, bytes) => {
    const preview = await inWorker(store, (jobs) => jobs.readList(bytes, options, write));
    return write ? station.announce(preview) : preview;
  });
  return {
    'GET /export': async (query, _request, response) => sendExport(store, validate(byId, query).id, response),
    'POST /lot-list': limited(refuseOversizedList, takeList),
    'POST /archive': limited(refuseOversizedArchive, async (_query, request, response) =>
      sendJson(response, 200, await receiveArchive(store, request)),
    ),
  };
}
