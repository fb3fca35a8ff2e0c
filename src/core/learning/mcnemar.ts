export interface McNemar {
  /** Cases that only the first, or only the second, classifier got right. */
  firstOnly: number;
  secondOnly: number;
  p: number;
}

/** The exact two-sided test: twice the smaller tail of a fair binomial, summed in logarithms so as not to overflow. */
export function mcNemarP(firstOnly: number, secondOnly: number): number {
  const trials = firstOnly + secondOnly;
  let logTerm = -trials * Math.LN2;
  let tail = 0;
  for (let k = 0; k <= Math.min(firstOnly, secondOnly); k++) {
    tail += Math.exp(logTerm);
    logTerm += Math.log((trials - k) / (k + 1));
  }
  return Math.min(1, 2 * tail);
}

export function mcNemar(truth: readonly number[], first: readonly number[], second: readonly number[]): McNemar {
  const firstOnly = truth.filter((label, i) => first[i] === label && second[i] !== label).length;
  const secondOnly = truth.filter((label, i) => first[i] !== label && second[i] === label).length;
  return { firstOnly, secondOnly, p: mcNemarP(firstOnly, secondOnly) };
}
