export const EXCHANGE_CALLS = {};

export type ExchangeResults = Record<never, never>;

export type ExchangeErrorCode = never;
