import type { z } from 'zod';
import { BENCH_CALLS, type BenchResults } from './calls/bench';
import { DESK_CALLS, type DeskResults } from './calls/desk';
import { EXCHANGE_CALLS, type ExchangeResults } from './calls/exchange';
import { GRADING_CALLS, type GradingResults } from './calls/grading';
import { MODELS_CALLS, type ModelsResults } from './calls/models';
import { UPKEEP_CALLS, type UpkeepResults } from './calls/upkeep';

/** Every call takes one argument, which the engine checks against its schema. None takes a file path. */
export const CALL_INPUTS = {
  ...BENCH_CALLS,
  ...DESK_CALLS,
  ...EXCHANGE_CALLS,
  ...MODELS_CALLS,
  ...UPKEEP_CALLS,
  ...GRADING_CALLS,
};

type CallResults = BenchResults & DeskResults & ExchangeResults & ModelsResults & UpkeepResults & GradingResults;

export type Call = keyof typeof CALL_INPUTS;
export type CallInput<C extends Call> = z.input<(typeof CALL_INPUTS)[C]>;
export type CallResult<C extends Call> = CallResults[C];

/** What the engine implements. */
export type Handlers = {
  [C in Call]: (input: z.output<(typeof CALL_INPUTS)[C]>) => CallResult<C> | Promise<CallResult<C>>;
};

export type HandlersOf<Calls> = Pick<Handlers, keyof Calls & Call>;

/** What the page calls. */
export type EngineApi = { [C in Call]: (input: CallInput<C>) => Promise<CallResult<C>> };

export interface PageEvents {
  /** Something stored has changed, so what the page shows may be out of date. */
  changed(): void;
}
