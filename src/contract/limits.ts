import { LycoError } from './errors';

/** Input past these is refused before it is decoded. */
export const LIMITS = {
  photoPixels: 120_000_000,
  photoBytes: 256_000_000,
  shortestSidePx: 16,
  messageBytes: 8_000_000,
  nameLength: 100,
  pathLength: 1000,
  listRows: 50_000,
  listColumns: 200,
  listBytes: 20_000_000,
  /** What a workbook may hold once it is unzipped. */
  listUnzippedBytes: 100_000_000,
  archiveBytes: 50_000_000_000,
  archiveFiles: 200_000,
  /** The records of one lot in an archive, with its thumbnails and signed reports but not its photos. */
  archivedLotBytes: 200_000_000,
};

export function refuseOversizedFile(bytes: number): void {
  if (bytes <= LIMITS.photoBytes) return;
  const sizes = `${Math.ceil(bytes / 1e6)} MB; the limit is ${LIMITS.photoBytes / 1e6} MB`;
  throw new LycoError('too-large', `The file is ${sizes}. Save it as a JPEG, or shrink it.`);
}

export function refuseOversizedArchive(bytes: number, files = 0): void {
  if (bytes <= LIMITS.archiveBytes && files <= LIMITS.archiveFiles) return;
  const [gigabytes, most] = [LIMITS.archiveBytes / 1e9, LIMITS.archiveFiles];
  throw new LycoError(
    'too-large',
    `An archive can hold at most ${gigabytes} GB in ${most} files. Send the lots in several.`,
  );
}

export function refuseOversizedList(bytes: number): void {
  if (bytes > LIMITS.listBytes)
    throw new LycoError('too-large', `A lot list can be at most ${LIMITS.listBytes / 1e6} MB. Split it.`);
}
