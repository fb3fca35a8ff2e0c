import sharp, { type Metadata, type Sharp } from 'sharp';
import { LycoError, messageOf } from '@/contract/errors';
import { LIMITS } from '@/contract/limits';
import { isGreyscale, type Picture, type Size } from '@/core/picture/picture';

import { withImpliedProfile } from './adobe-rgb';

const PHOTO_FORMATS = ['jpeg', 'png', 'tiff', 'webp'];
const RAW = 'Lyco does not read a camera’s raw files.';
const SAVE_AS = 'Save it as JPEG, PNG, TIFF or WebP.';

const HEIF_NAMES: Record<string, string> = { hevc: 'HEIC', av1: 'AVIF' };
/** libjpeg only warns of these, and goes on to shift or discolour the rest of the picture. */
const GARBLED_JPEG =
  /premature end|bad Huffman|bad arithmetic|instead of RST|\d{3} extraneous bytes before marker 0xd[0-79]/i;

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

function signatureOf(bytes: Uint8Array): string {
  return Buffer.from(bytes.subarray(0, 10)).toString('latin1');
}

async function readHeader(bytes: Uint8Array): Promise<Metadata> {
  if (!bytes.length) throw new LycoError('damaged-photo', 'The file is empty. Copy it again from its source.');
  const isTiff = /^(II\*|MM.\*)/.test(signatureOf(bytes));
  if (isTiff && signatureOf(bytes).endsWith('CR')) throw unsupported(RAW);
  try {
    return await sharp(bytes, { limitInputPixels: false }).metadata();
  } catch (error) {
    // A TIFF's directory is often at its end, so one that is cut short is not even recognised.
    const unknown = !isTiff && messageOf(error).includes('unsupported image format');
    throw unknown ? unsupported('The file is not a photo in a format that Lyco reads.') : damaged(error);
  }
}

function checkHeader({ format, compression, width, height, subifds }: Metadata): void {
  if (!PHOTO_FORMATS.includes(format)) {
    throw unsupported(`Lyco does not read ${HEIF_NAMES[String(compression)] ?? format.toUpperCase()} files.`);
  }
  // Most raw files are TIFFs whose first picture is only a small preview.
  if (subifds) throw unsupported(RAW);
  if (width * height > LIMITS.photoPixels) {
    const most = LIMITS.photoPixels / 1e6;
    throw new LycoError('too-large', `The photo is ${width} × ${height}; the limit is ${most} megapixels. Shrink it.`);
  }
  if (Math.min(width, height) < LIMITS.shortestSidePx) {
    throw new LycoError('bad-input', `The photo is ${width} × ${height}, which is too small to show a fruit.`);
  }
}

/** Such a file's numbers could mean several colours, some degrees of hue apart. */
function checkColours({ space, depth, hasProfile }: Metadata): void {
  if (space === 'cmyk' && !hasProfile) {
    throw new LycoError(
      'unsupported-format',
      'The photo is CMYK with no colour profile, so its colours are unknown. Save it as RGB.',
    );
  }
  if (depth !== 'uchar' && depth !== 'ushort') {
    throw new LycoError(
      'unsupported-format',
      'The photo does not have 8 or 16 bits a channel, so its colours are unknown. Save it with either.',
    );
  }
}

/** A photo upright and in sRGB. What is transparent becomes white, since the colour under it is arbitrary. */
export function upright(bytes: Uint8Array, failOn: 'error' | 'warning' = 'error'): Sharp {
  return sharp(withImpliedProfile(bytes), { autoOrient: true, failOn })
    .flatten({ background: 'white' })
    .toColourspace('srgb');
}

export async function pictureOf(image: Sharp): Promise<Picture> {
  const { data, info } = await image.ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data };
}

/** Upright, from the header alone. */
export async function sizeOfPhoto(bytes: Uint8Array): Promise<Size> {
  const header = await readHeader(bytes);
  checkHeader(header);
  return header.autoOrient;
}

/** Some cameras write every JPEG with a harmless oddity, which draws a warning too. */
function decodeJpeg(bytes: Uint8Array): Promise<Picture> {
  return pictureOf(upright(bytes, 'warning')).catch((error) =>
    GARBLED_JPEG.test(messageOf(error)) ? Promise.reject(error) : pictureOf(upright(bytes)),
  );
}

export async function decodePicture(bytes: Uint8Array): Promise<Picture> {
  const header = await readHeader(bytes);
  checkHeader(header);
  checkColours(header);
  return (header.format === 'jpeg' ? decodeJpeg(bytes) : pictureOf(upright(bytes))).catch((error) =>
    Promise.reject(damaged(error)),
  );
}

/** For grading, which needs colour. A picture of the calibration mat may have none. */
export async function decodePhoto(bytes: Uint8Array): Promise<Picture> {
  const picture = await decodePicture(bytes);
  if (isGreyscale(picture)) {
    throw new LycoError('greyscale-photo', 'The photo has no colour, so fruit cannot be graded. Use a colour photo.');
  }
  return picture;
}
