export const UPKEEP_CALLS = {};

export type UpkeepResults = Record<never, never>;

export type UpkeepErrorCode = never;
