export const BENCH_CALLS = {};

export type BenchResults = Record<never, never>;
