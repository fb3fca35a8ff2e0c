import type { DeskErrorCode } from './calls/desk';
import type { ExchangeErrorCode } from './calls/exchange';
import type { ModelsErrorCode } from './calls/models';
import type { UpkeepErrorCode } from './calls/upkeep';

export type ErrorCode =
  | DeskErrorCode
  | ExchangeErrorCode
  | ModelsErrorCode
  | UpkeepErrorCode
  | 'bad-input'
  | 'not-found'
  | 'unreadable-file'
  | 'unsupported-format'
  | 'damaged-photo'
  | 'greyscale-photo'
  | 'too-large'
  | 'bad-model'
  | 'device-unavailable'
  | 'newer-database'
  | 'storage-failed'
  | 'mixed-lot'
  | 'already-saved'
  | 'no-fruit'
  | 'too-few-examples'
  | 'bad-calibration'
  | 'engine-offline'
  | 'internal';

/** An error as it crosses a process boundary or is printed as JSON. */
export interface Failure {
  code: ErrorCode;
  message: string;
}

/** A failure that the user can act on. Its message names the cause and, where there is one, the remedy. */
export class LycoError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function failureOf(error: unknown): Failure {
  return { code: error instanceof LycoError ? error.code : 'internal', message: messageOf(error) };
}
