import { randomLcg } from 'd3-random';

/** Uniform in [0, 1). Always passed in, so that every result can be repeated from its seed. */
export type Random = () => number;

export function seededRandom(seed: number): Random {
  // A linear generator gives near-equal first values for neighbouring seeds, so spread the seeds first.
  return randomLcg((Math.imul(seed + 1, 0x9e3779b1) >>> 0) / 2 ** 32);
}

export function between(random: Random, low: number, high: number): number {
  return low + (high - low) * random();
}

export function pick<T>(random: Random, choices: readonly T[]): T {
  return choices[Math.floor(random() * choices.length)];
}
