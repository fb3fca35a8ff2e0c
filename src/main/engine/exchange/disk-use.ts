import { readdirSync, statfsSync, statSync } from 'node:fs';
import path from 'node:path';
import type { DiskUse, Frames } from '@/contract/backups';
import { sum } from '@/core/numbers';
import { databaseFile } from '../store/data-dir';
import type { Store } from '../store/store';
import { REPLACED, SNAPSHOTS } from './backup/snapshots';

/** A file may vanish while this runs. */
function measure(place: string): Frames {
  const about = statSync(place, { throwIfNoEntry: false });
  if (!about?.isDirectory()) return { count: about ? 1 : 0, bytes: about?.size ?? 0 };
  const within = readdirSync(place).map((name) => measure(path.join(place, name)));
  return { count: sum(within.map(({ count }) => count)), bytes: sum(within.map(({ bytes }) => bytes)) };
}

export function diskUse({ db, dataDir }: Store): DiskUse {
  const bytesOf = (places: string[]) => sum(places.map((place) => measure(place).bytes));
  const photos = measure(path.join(dataDir, 'photos'));
  const { bavail, bsize } = statfsSync(dataDir);
  return {
    bytes: {
      database: bytesOf([databaseFile(dataDir), `${databaseFile(dataDir)}-wal`]),
      photos: photos.bytes,
      backups: bytesOf([SNAPSHOTS, REPLACED, 'before-migration'].map((name) => path.join(dataDir, name))),
      free: bavail * bsize,
    },
    photos: photos.count,
    expiredPhotos: Number(db.prepare('SELECT count(*) FROM expired_photos').pluck().get()),
  };
}
