import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { validate } from '@/contract/validate';
import { lotCsv } from '../../exchange/lot-csv';
import type { Station } from '../../services/station';
import { getLot } from '../../store/lots';

import { byId, type Route, type Routes } from './route';

export function exchangeRoutes({ store }: Station): Routes {
  const exportLot: Route = async (query, _request, response) => {
    const { id, descriptors } = validate(byId.extend({ descriptors: z.stringbool().default(false) }), query);
    const lot = getLot(store, id);
    response.writeHead(200, { 'Content-Type': 'text/csv; charset=utf-8' });
    await pipeline(lotCsv(store, lot, descriptors), response);
  };
  return { 'GET /lot.csv': exportLot };
}
