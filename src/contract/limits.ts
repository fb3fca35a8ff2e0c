import { LycoError } from './errors';

/** Input past these is refused before it is decoded. */
export const LIMITS = {
  photoPixels: 120_000_000,
  photoBytes: 256_000_000,
  shortestSidePx: 16,
  messageBytes: 8_000_000,
  nameLength: 100,
  pathLength: 1000,
};

export function refuseOversizedFile(bytes: number): void {
  if (bytes <= LIMITS.photoBytes) return;
  const sizes = `${Math.ceil(bytes / 1e6)} MB; the limit is ${LIMITS.photoBytes / 1e6} MB`;
  throw new LycoError('too-large', `The file is ${sizes}. Save it as a JPEG, or shrink it.`);
}
