import { z } from 'zod';
import { LycoError } from '@/contract/errors';
import { reportQuerySchema } from '@/contract/signing';
import { validate } from '@/contract/validate';
import { encodeForScreen } from '../../photos/encode';
import { skinPicture } from '../../photos/skin-picture';
import { lotReport } from '../../reports/report';
import { blindPicture } from '../../services/desk/blind-picture';
import type { Station } from '../../services/station';
import { getCapture } from '../../store/captures';
import { getThumbnail } from '../../store/fruit';
import { isSignedEvidence } from '../../store/signed-lots';
import { jpeg, type Route, type Routes } from './route';

const TYPES = { pdf: 'application/pdf', html: 'text/html; charset=utf-8' };

export function deskRoutes({ store }: Station): Routes {
  async function frame(sha256: string | null): Promise<Buffer> {
    if (sha256 && store.photos.has(sha256)) return encodeForScreen(await store.photos.read(sha256));
    throw new LycoError('not-found', 'The full frame has expired, or is missing.');
  }
  const report: Route = async (input, _request, response) => {
    const query = validate(reportQuerySchema, input);
    const bytes = await lotReport(store, query);
    response.writeHead(200, { 'Content-Type': TYPES[query.format], 'Content-Disposition': 'attachment' }).end(bytes);
  };
  const signedPhoto: Route = async (input, _request, response) => {
    const { sha256 } = validate(z.object({ sha256: z.hash('sha256') }), input);
    const bytes = await frame(isSignedEvidence(store, sha256) ? sha256 : null);
    response.writeHead(200, { 'Content-Type': 'image/jpeg' }).end(bytes);
  };
  return {
    'GET /skin': jpeg((id) => skinPicture(store, id)),
    'GET /thumbnail': jpeg((id) => getThumbnail(store, id)),
    'GET /photo': jpeg((id) => frame(getCapture(store, id).photoSha256)),
    'GET /second-photo': jpeg((id) => frame(getCapture(store, id).secondPhotoSha256)),
    'GET /blind': jpeg((id) => blindPicture(store, id)),
    'GET /signed-photo': signedPhoto,
    'GET /report': report,
  };
}
