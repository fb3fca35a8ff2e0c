import { EventEmitter, once } from 'node:events';
import { readdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { LycoError, messageOf } from '@/contract/errors';
import { refuseOversizedFile } from '@/contract/limits';
import { compareNames, isHidden, isPhotoName } from '@/contract/photo-names';
import type { Picture } from '@/core/picture/picture';
import { decodePhoto, sizeOfPhoto } from './decode';

export interface Photo {
  file: string;
  bytes: Buffer;
  picture: Picture;
}

/** Photos decode on other threads while the networks run. More than this would only hold memory. */
const PHOTOS_AHEAD = 4;
const PIXELS_AHEAD = 40_000_000;

/** Every photo in a folder and below it. A folder that cannot be listed stands for itself, to get its error line. */
export async function photosUnder(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => undefined);
  if (!entries) return [folder];
  const files: string[] = [];
  for (const entry of entries.sort((a, b) => compareNames(a.name, b.name))) {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) files.push(...(isHidden(entry.name) ? [] : await photosUnder(file)));
    else if (isPhotoName(entry.name)) files.push(file);
  }
  return files;
}

/** Files as they were named, and the photos inside folders. A path with no photo under it is kept, for its error. */
export async function listPhotos(paths: readonly string[]): Promise<string[]> {
  const listed = await Promise.all(paths.map(photosUnder));
  return listed.flatMap((files, i) => (files.length ? files : [paths[i]]));
}

export async function readBytes(file: string): Promise<Buffer> {
  try {
    const about = await stat(file);
    if (about.isDirectory()) {
      await readdir(file);
      throw new LycoError('not-found', 'There are no photos in this folder.');
    }
    refuseOversizedFile(about.size);
    return await readFile(file);
  } catch (error) {
    if (error instanceof LycoError) throw error;
    if ((error as NodeJS.ErrnoException).code === 'ENOENT')
      throw new LycoError('not-found', 'There is no such file or folder.');
    throw new LycoError('unreadable-file', `It cannot be read: ${messageOf(error)}.`);
  }
}

export async function readPhoto(file: string): Promise<Photo> {
  const bytes = await readBytes(file);
  return { file, bytes, picture: await decodePhoto(bytes) };
}

/** Starts reading at once, and stays a little ahead of its reader, in both photos and pixels. */
export function readAhead(files: readonly string[]): Iterable<{ file: string; photo: Promise<Photo> }> {
  const freed = new EventEmitter();
  let heldPixels = 0;
  // Room is given in order, or a later photo could hold what the reader's next one waits for.
  let lastAdmitted: Promise<unknown> = Promise.resolve();

  function start(file: string) {
    const held = { pixels: 0 };
    const admitted = lastAdmitted.then(async () => {
      const bytes = await readBytes(file);
      const { width, height } = await sizeOfPhoto(bytes);
      while (heldPixels && heldPixels + width * height > PIXELS_AHEAD) await once(freed, 'room');
      held.pixels = width * height;
      heldPixels += held.pixels;
      return bytes;
    });
    const photo = admitted.then(async (bytes) => ({ file, bytes, picture: await decodePhoto(bytes) }));
    // The reader meets a failure when it gets to this photo.
    lastAdmitted = admitted.catch(() => {});
    photo.catch(() => {});
    return { file, photo, held };
  }

  const queue = files.slice(0, PHOTOS_AHEAD).map(start);
  return (function* () {
    for (let next = PHOTOS_AHEAD; queue.length; next++) {
      const [{ held, ...first }] = queue.splice(0, 1);
      yield first;
      heldPixels -= held.pixels;
      freed.emit('room');
      if (next < files.length) queue.push(start(files[next]));
    }
  })();
}
