import { THUMBNAIL_MARGIN } from '@/contract/lots';
import { paintSkinMap } from '@/core/colour/skin-map';
import { boxAround, boxCentre, longerSide } from '@/core/geometry/box';
import { scale, translate } from '@/core/geometry/outline';
import { correctionAt } from '@/core/grading/grade';
import { crop } from '@/core/picture/crop';
import { getCapture } from '../store/captures';
import { getFruit } from '../store/fruit';
import { setupOfFruit } from '../store/setups';
import type { Store } from '../store/store';
import { decodePhoto } from './decode';
import { imageOf } from './encode';

const SIDE_PX = 320;

/** A stored fruit's square, with each pixel of skin in the colour that it counted as. */
export async function skinPicture(store: Store, fruitId: string): Promise<Buffer> {
  const fruit = getFruit(store, fruitId);
  const photo = await decodePhoto(await store.photos.read(getCapture(store, fruit.captureId).photoSha256));
  const window = boxAround(boxCentre(fruit.box), longerSide(fruit.box) * THUMBNAIL_MARGIN);
  const picture = crop(photo, window, { width: SIDE_PX, height: SIDE_PX });
  const outline = scale(translate(fruit.outline, -window[0], -window[1]), SIDE_PX / window[2]);
  paintSkinMap(picture, outline, correctionAt(fruit.outline, setupOfFruit(store, fruit).calibration));
  return imageOf(picture).jpeg({ quality: 90 }).toBuffer();
}
