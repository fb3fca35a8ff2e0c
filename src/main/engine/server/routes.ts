import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { stepSchema } from '@/contract/calibration';
import { LycoError } from '@/contract/errors';
import { LIMITS, refuseOversizedFile } from '@/contract/limits';
import { sizeOfFrame, viewSchema } from '@/contract/live';
import { validate } from '@/contract/validate';
import { lotCsv } from '../exchange/lot-csv';
import { encodeForScreen } from '../photos/encode';
import { skinPicture } from '../photos/skin-picture';
import { calibrate } from '../services/calibrating';
import { Intake } from '../services/intake';
import type { Station } from '../services/station';
import { getCapture } from '../store/captures';
import { getThumbnail } from '../store/fruit';
import { getLot } from '../store/lots';

export type Route = (query: unknown, request: IncomingMessage, response: ServerResponse) => Promise<void>;

const byId = z.object({ id: z.uuid() });
const intoLot = z.object({ lotId: z.uuid() });

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(body ?? null));
}

function upload<Schema extends z.ZodType>(
  schema: Schema,
  take: (query: z.output<Schema>, body: Buffer) => Promise<unknown>,
): Route {
  return async (query, request, response) => {
    const length = request.headers['content-length'];
    if (length === undefined) throw new LycoError('bad-input', 'An upload must state its length.');
    refuseOversizedFile(Number(length));
    sendJson(response, 200, await take(validate(schema, query), await buffer(request)));
  };
}

function jpeg(load: (id: string) => Buffer | Promise<Buffer>): Route {
  return async (query, _request, response) => {
    const bytes = await load(validate(byId, query).id);
    response.writeHead(200, { 'Content-Type': 'image/jpeg', 'Cache-Control': 'private, max-age=86400' }).end(bytes);
  };
}

/** What is too large for the RPC socket: frames and photos in, pictures and exports out. */
export function routesFor(station: Station): Map<string, Route> {
  const { store } = station;
  const intake = new Intake(station);
  const photoQuery = intoLot.extend({ name: z.string().max(LIMITS.pathLength) });
  const captureQuery = viewSchema.extend({ ...intoLot.shape, secondSide: z.stringbool().default(false) });
  const calibrateFrame = upload(viewSchema.extend({ step: z.string() }), async ({ camera, step }, frame) => {
    const checked = validate(stepSchema, JSON.parse(step));
    return station.announce(
      await calibrate(store, camera, sizeOfFrame(frame), (before) => station.vision.examine(frame, before, checked)),
    );
  });
  const exportLot: Route = async (query, _request, response) => {
    const { id, descriptors } = validate(byId.extend({ descriptors: z.stringbool().default(false) }), query);
    const lot = getLot(store, id);
    response.writeHead(200, { 'Content-Type': 'text/csv; charset=utf-8' });
    await pipeline(lotCsv(store, lot, descriptors), response);
  };
  return new Map([
    ['POST /preview', upload(viewSchema, (view, frame) => intake.previewFrame(view, frame))],
    [
      'POST /capture',
      upload(captureQuery, (view, frame) => intake.captureFrame(view, view.lotId, frame, view.secondSide)),
    ],
    ['POST /photo', upload(photoQuery, ({ lotId, name }, photo) => intake.addPhoto(lotId, name, photo))],
    ['POST /calibrate', calibrateFrame],
    ['GET /skin', jpeg((id) => skinPicture(store, id))],
    ['GET /thumbnail', jpeg((id) => getThumbnail(store, id))],
    ['GET /photo', jpeg(async (id) => encodeForScreen(await store.photos.read(getCapture(store, id).photoSha256)))],
    ['GET /lot.csv', exportLot],
  ]);
}
