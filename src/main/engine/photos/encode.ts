import sharp, { type Sharp } from 'sharp';
import { THUMBNAIL_MARGIN } from '@/contract/lots';
import { type Box, boxAround, boxCentre, longerSide } from '@/core/geometry/box';
import { crop } from '@/core/picture/crop';
import type { Picture } from '@/core/picture/picture';
import { upright } from './decode';

const THUMBNAIL_PX = 160;

export function imageOf({ data, width, height }: Picture): Sharp {
  return sharp(data, { raw: { width, height, channels: 4 } }).removeAlpha();
}

/** Colour is kept at full resolution, because it is the evidence for a ripeness call. */
export function encodeFrame(picture: Picture): Promise<Buffer> {
  return imageOf(picture).jpeg({ quality: 90, chromaSubsampling: '4:4:4', optimiseCoding: false }).toBuffer();
}

export function encodeThumbnail(picture: Picture, box: Box): Promise<Buffer> {
  const window = boxAround(boxCentre(box), longerSide(box) * THUMBNAIL_MARGIN);
  return imageOf(crop(picture, window, { width: THUMBNAIL_PX, height: THUMBNAIL_PX }))
    .jpeg()
    .toBuffer();
}

const SCREEN_PX = 2048;

/** A stored photo in a form that any browser shows as it was graded. */
export function encodeForScreen(photo: Uint8Array): Promise<Buffer> {
  return upright(photo)
    .resize(SCREEN_PX, SCREEN_PX, { fit: 'inside', withoutEnlargement: true })
    .jpeg({ quality: 90 })
    .toBuffer();
}
