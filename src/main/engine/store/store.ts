import path from 'node:path';
import { type Database, openDatabase } from './database';
import { PhotoArchive } from './photo-archive';

/** One data folder. The functions beside this file each take it first. */
export interface Store {
  db: Database;
  dataDir: string;
  photos: PhotoArchive;
  now(): string;
}

export function openStore(dataDir: string, now = () => new Date().toISOString()): Store {
  return { db: openDatabase(dataDir), dataDir, photos: new PhotoArchive(path.join(dataDir, 'photos')), now };
}
