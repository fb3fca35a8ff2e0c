import { LycoError, messageOf } from '@/contract/errors';

function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException | undefined)?.code ?? '';
}

export function damagedDatabase(what: string): LycoError {
  return new LycoError(
    'damaged-database',
    `${what}. The database is damaged. "lyco backup restore" goes back to the last backup, and keeps the damaged file.`,
  );
}

/** `what` says what did not happen. The rest names the cause and the way forward. */
export function storageFailure(what: string, error: unknown): LycoError {
  if (error instanceof LycoError) return error;
  const code = codeOf(error);
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) return damagedDatabase(what);
  if (/^(ENOSPC|EDQUOT|SQLITE_FULL|SQLITE_IOERR_SHMSIZE)/.test(code)) {
    return new LycoError('storage-failed', `${what}. The disk is full. Free some space on it, then try again.`);
  }
  if (/^(EROFS|EACCES|EPERM|SQLITE_READONLY|SQLITE_CANTOPEN)/.test(code)) {
    return new LycoError(
      'storage-failed',
      `${what}. The folder is read-only, or belongs to another user. Make it writable, or copy it to a place that is.`,
    );
  }
  if (code.startsWith('SQLITE_BUSY')) {
    return new LycoError(
      'storage-failed',
      `${what}. Another program is writing to the database. Try again when it has finished.`,
    );
  }
  return new LycoError('storage-failed', `${what}: ${messageOf(error)}.`);
}

/** Any query can meet a full disk or a damaged page, so each interface passes its errors through this. */
export function explained(error: unknown): unknown {
  const isOfStorage = /^(ENOSPC|SQLITE_(CORRUPT|NOTADB|FULL|IOERR|READONLY|CANTOPEN|BUSY))/.test(codeOf(error));
  return isOfStorage ? storageFailure('That could not be done', error) : error;
}
