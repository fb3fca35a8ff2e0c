import { THUMBNAIL_MARGIN } from '@/contract/lots';
import { boxAround, boxCentre, longerSide } from '@/core/geometry/box';
import { crop } from '@/core/picture/crop';
import { decodePhoto } from '../../photos/decode';
import { imageOf } from '../../photos/encode';
import { getCapture } from '../../store/captures';
import { getFruit, getThumbnail } from '../../store/fruit';
import type { Store } from '../../store/store';

const SIDE_PX = 560;

/** A fruit with nothing drawn on it, from its full frame if that is kept. */
export async function blindPicture(store: Store, fruitId: string): Promise<Buffer> {
  const { box, captureId } = getFruit(store, fruitId);
  const photo = await store.photos.readIntact(getCapture(store, captureId).photoSha256);
  if (!photo) return getThumbnail(store, fruitId);
  const window = boxAround(boxCentre(box), longerSide(box) * THUMBNAIL_MARGIN);
  return imageOf(crop(await decodePhoto(photo), window, { width: SIDE_PX, height: SIDE_PX }))
    .jpeg({ quality: 90 })
    .toBuffer();
}
