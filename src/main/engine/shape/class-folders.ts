import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { LycoError, messageOf } from '@/contract/errors';
import { isHidden } from '@/contract/photo-names';
import { NOTE_NAMES, NOTES, type Note } from '@/core/shape/notes';
import { photosUnder } from '../photos/photo-files';

export interface LabelledPhoto {
  file: string;
  /** Its path below the labelled folder. */
  name: string;
  note: Note;
  /** The folder between the class's and the photo, if there is one. */
  lot?: string;
}

/** `4`, `Flat to Pointed`, `flat_to_pointed`, `FlatToPointed` and `4-flat-to-pointed` are all note 4. */
export function noteOfFolder(name: string): Note | undefined {
  const squeeze = (text: string) => text.toLowerCase().replace(/[\s_.-]+/g, '');
  const written = squeeze(name).replace(/^(note)?0*/, '');
  return NOTES.find((note) => [`${note}`, NOTE_NAMES[note], note + NOTE_NAMES[note]].map(squeeze).includes(written));
}

async function photosOfClass(root: string, className: string): Promise<LabelledPhoto[]> {
  const files = await photosUnder(path.join(root, className));
  if (!files.length) return [];
  const note = noteOfFolder(className);
  if (!note) {
    const names = NOTES.map((each) => `${each} or "${NOTE_NAMES[each]}"`).join(', ');
    throw new LycoError('bad-input', `The folder "${className}" in ${root} is not a note. Name each folder ${names}.`);
  }
  return files.map((file) => {
    const parts = path.relative(root, file).split(path.sep);
    return { file, note, name: parts.join('/'), lot: parts.length > 2 ? parts[1] : undefined };
  });
}

/** Reads ROOT/CLASS/photo and ROOT/CLASS/LOT/photo. */
export async function listLabelledPhotos(root: string): Promise<LabelledPhoto[]> {
  const entries = await readdir(root, { withFileTypes: true }).catch((error) => {
    throw new LycoError('not-found', `Cannot read the folder ${root}: ${messageOf(error)}.`);
  });
  const classes = entries.filter((entry) => !entry.isFile() && !isHidden(entry.name)).map(({ name }) => name);
  const photos = (await Promise.all(classes.sort().map((name) => photosOfClass(root, name)))).flat();
  if (!photos.length)
    throw new LycoError('not-found', `${root} has no folders of photos named by note, such as "3 flat".`);
  return photos;
}
