import path from 'node:path';
import { format } from 'node:util';
import electronLog from 'electron-log/node';
import { LycoError } from '@/contract/errors';
import { explained } from '../store/storage-failure';

const LARGEST_LOG_BYTES = 2_000_000;

export const log = electronLog;
// The library would otherwise print that a full or read-only disk takes no log, ahead of the message that says so plainly.
log.transports.console.writeFn = () => {};
log.transports.file.level = false;

export function logFolder(dataDir: string): string {
  return path.join(dataDir, 'logs');
}

/** Each process has a file of its own, and the one before it. Lines are written at once, so a crash loses none. */
export function startLog(dataDir: string, name: 'engine' | 'window', secret: string): void {
  const { file } = log.transports;
  file.level = 'info';
  file.maxSize = LARGEST_LOG_BYTES;
  file.writeOptions = { flag: 'a', mode: 0o600, encoding: 'utf8' };
  file.resolvePathFn = () => path.join(logFolder(dataDir), `${name}.log`);
  log.hooks.push((message) => ({ ...message, data: [format(...message.data).replaceAll(secret, '[secret]')] }));
}

/** Logs the failure of a call or a route, never its input, and gives the error for the page. */
export function logged(what: string, cause: unknown): unknown {
  const error = explained(cause);
  if (error instanceof LycoError) log.warn(`${what}: ${error.code}: ${error.message}`);
  else log.error(`${what}:`, error);
  return error;
}
