import type { Box } from '../geometry/box';
import type { Outline } from '../geometry/outline';

/** Where a fruit may be, in pixels of the picture. */
export interface Detection {
  box: Box;
  score: number;
}

/** One outlined fruit, whichever model found it. */
export interface Instance extends Detection {
  outline: Outline;
}
