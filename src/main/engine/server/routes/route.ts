import type { IncomingMessage, ServerResponse } from 'node:http';

import { z } from 'zod';
import { LycoError } from '@/contract/errors';
import { refuseOversizedFile } from '@/contract/limits';
import { validate } from '@/contract/validate';

export type Route = (query: unknown, request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** By method and path, as in "GET /photo". */
export type Routes = Record<string, Route>;

export const byId = z.object({ id: z.uuid() });

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(body ?? null));
}

export function upload<Schema extends z.ZodType>(
  schema: Schema,
  take: (query: z.output<Schema>, body: Buffer) => Promise<unknown>,
): Route {
  return async (query, request, response) => {
    const length = request.headers['content-length'];
    if (length === undefined) throw new LycoError('bad-input', 'An upload must state its length.');
    refuseOversizedFile(Number(length));
    sendJson(response, 200, await take(validate(schema, query), Buffer.concat(await request.toArray())));
  };
}

export function jpeg(load: (id: string) => Buffer | Promise<Buffer>): Route {
  return async (query, _request, response) => {
    const bytes = await load(validate(byId, query).id);
    response.writeHead(200, { 'Content-Type': 'image/jpeg', 'Cache-Control': 'private, max-age=86400' }).end(bytes);
  };
}
