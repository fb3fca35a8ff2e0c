export interface Candidate<A, B> {
  a: A;
  b: B;
  cost: number;
}

/** Pairs the cheapest candidates first. Fruit cannot overlap much, so a best overall assignment gains nothing. */
export function pairUp<A, B>(candidates: readonly Candidate<A, B>[]): Map<B, A> {
  const pairs = new Map<B, A>();
  const taken = new Set<A>();
  for (const { a, b } of candidates.toSorted((one, other) => one.cost - other.cost)) {
    if (taken.has(a) || pairs.has(b)) continue;
    pairs.set(b, a);
    taken.add(a);
  }
  return pairs;
}

/** Every pair for which `costOf` is under 1. */
export function candidatesOf<A, B>(as: readonly A[], bs: readonly B[], costOf: (a: A, b: B) => number) {
  const candidates: Candidate<A, B>[] = [];
  for (const a of as) {
    for (const b of bs) {
      const cost = costOf(a, b);
      if (cost < 1) candidates.push({ a, b, cost });
    }
  }
  return candidates;
}
