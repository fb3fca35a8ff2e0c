import type { DirectoryDropItem, DropItem } from 'react-aria-components';
import { compareNames, isHidden, isPhotoName } from '@/contract/photo-names';
import type { NamedFile } from './photo-batch';

function sorted(files: NamedFile[]): NamedFile[] {
  return files.sort((a, b) => compareNames(a.name, b.name));
}

async function photosIn(folder: DirectoryDropItem, path: string): Promise<NamedFile[]> {
  const files: NamedFile[] = [];
  for await (const entry of folder.getEntries()) {
    const name = `${path}/${entry.name}`;
    if (entry.kind === 'directory') files.push(...(isHidden(entry.name) ? [] : await photosIn(entry, name)));
    else if (isPhotoName(entry.name)) files.push({ name, file: await entry.getFile() });
  }
  return files;
}

/** A file that the user points at is always tried. Inside a folder, stray files are passed over. */
export async function droppedFiles(items: DropItem[]): Promise<NamedFile[]> {
  const groups = items.map(async (item) => {
    if (item.kind === 'directory') return photosIn(item, item.name);
    return item.kind === 'file' ? [{ name: item.name, file: await item.getFile() }] : [];
  });
  return sorted((await Promise.all(groups)).flat());
}

export function chosenFiles(list: FileList | null): NamedFile[] {
  const isWanted = ({ name, webkitRelativePath: path }: File) =>
    !path || (isPhotoName(name) && !path.split('/').slice(1).some(isHidden));
  return sorted(
    [...(list ?? [])].filter(isWanted).map((file) => ({ name: file.webkitRelativePath || file.name, file })),
  );
}
