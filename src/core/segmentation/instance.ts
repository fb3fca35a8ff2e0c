import type { Box } from '../geometry/box';
import type { Outline } from '../geometry/outline';

/** Where a fruit may be, in pixels of the picture. */
export interface Detection {
  box: Box;
  score: number;
  /** From a two-stage model with several classes: how likely each is. */
  classShares?: number[];
}

/** One outlined fruit, whichever model found it. */
export interface Instance extends Detection {
  outline: Outline;
  /** From a model with several classes: what it takes this for, such as "ripe" or "sepal". */
  className?: string;
}
