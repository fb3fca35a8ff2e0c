import type { Failure } from './errors';

/** The shell's one message to the engine, and the engine's one answer. */
export interface EngineStart {
  secret: string;
  /** Set on a restart, so that the open page finds the engine where it was. */
  port?: number;
}

export type EngineReport = { url: string } | { error: Failure };
