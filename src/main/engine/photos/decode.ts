import sharp, { type Metadata, type Sharp } from 'sharp';
import { LycoError, messageOf } from '@/contract/errors';
import { LIMITS } from '@/contract/limits';
import { isGreyscale, type Picture, type Size } from '@/core/picture/picture';

const PHOTO_FORMATS = ['jpeg', 'png', 'tiff', 'webp'];
const SAVE_AS = 'Save it as JPEG, PNG, TIFF or WebP.';

// Every photo is decoded once, so libvips's cache would only hold memory.
sharp.cache(false);

function unsupported(what: string): LycoError {
  return new LycoError('unsupported-format', `${what} ${SAVE_AS}`);
}

function damaged(error: unknown): LycoError {
  const cause = messageOf(error).split('\n')[0];
  return new LycoError(
    'damaged-photo',
    `The photo is damaged or incomplete (${cause}). Copy it again from its source.`,
  );
}

async function readHeader(bytes: Uint8Array): Promise<Metadata> {
  if (!bytes.length) throw new LycoError('damaged-photo', 'The file is empty. Copy it again from its source.');
  try {
    return await sharp(bytes, { limitInputPixels: false }).metadata();
  } catch (error) {
    const unknown = messageOf(error).includes('unsupported image format');
    throw unknown ? unsupported('The file is not a photo in a format that Lyco reads.') : damaged(error);
  }
}

function checkHeader({ format, compression, width, height }: Metadata): void {
  if (!PHOTO_FORMATS.includes(format)) {
    throw unsupported(`Lyco does not read ${compression === 'hevc' ? 'HEIC' : format.toUpperCase()} files.`);
  }
  if (width * height > LIMITS.photoPixels) {
    const most = LIMITS.photoPixels / 1e6;
    throw new LycoError('too-large', `The photo is ${width} × ${height}; the limit is ${most} megapixels. Shrink it.`);
  }
  if (Math.min(width, height) < LIMITS.shortestSidePx) {
    throw new LycoError('bad-input', `The photo is ${width} × ${height}, which is too small to show a fruit.`);
  }
}

/** A photo upright and in sRGB. What is transparent becomes white, since the colour under it is arbitrary. */
export function upright(bytes: Uint8Array): Sharp {
  return sharp(bytes, { autoOrient: true, failOn: 'error' }).flatten({ background: 'white' }).toColourspace('srgb');
}

export async function pictureOf(image: Sharp): Promise<Picture> {
  const { data, info } = await image.ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data };
}

/** Upright, from the header alone. */
export async function sizeOfPhoto(bytes: Uint8Array): Promise<Size> {
  return (await readHeader(bytes)).autoOrient;
}

export async function decodePicture(bytes: Uint8Array): Promise<Picture> {
  checkHeader(await readHeader(bytes));
  return pictureOf(upright(bytes)).catch((error) => Promise.reject(damaged(error)));
}

/** For grading, which needs colour. A picture of the calibration mat may have none. */
export async function decodePhoto(bytes: Uint8Array): Promise<Picture> {
  const picture = await decodePicture(bytes);
  if (isGreyscale(picture)) {
    throw new LycoError('greyscale-photo', 'The photo has no colour, so fruit cannot be graded. Use a colour photo.');
  }
  return picture;
}
