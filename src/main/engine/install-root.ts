import { existsSync } from 'node:fs';
import path from 'node:path';

function folderWithPackage(folder: string): string {
  const isRoot = existsSync(path.join(folder, 'package.json')) || path.dirname(folder) === folder;
  return isRoot ? folder : folderWithPackage(path.dirname(folder));
}

/** The folder that holds `models` and `out`. This module runs both from its source and from a bundle. */
export const INSTALL_ROOT = folderWithPackage(import.meta.dirname);
