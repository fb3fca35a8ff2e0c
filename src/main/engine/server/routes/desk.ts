import { encodeForScreen } from '../../photos/encode';
import { skinPicture } from '../../photos/skin-picture';
import type { Station } from '../../services/station';
import { getCapture } from '../../store/captures';
import { getThumbnail } from '../../store/fruit';

import { jpeg, type Routes } from './route';

export function deskRoutes({ store }: Station): Routes {
  return {
    'GET /skin': jpeg((id) => skinPicture(store, id)),
    'GET /thumbnail': jpeg((id) => getThumbnail(store, id)),
    'GET /photo': jpeg(async (id) => encodeForScreen(await store.photos.read(getCapture(store, id).photoSha256))),
  };
}
