import type { LOT_NAMES } from './lots';

/** Who makes a change, and why. */
export interface Author {
  by: string | null;
  reason?: string;
}

export type LotChange = { kind: 'details'; field: (typeof LOT_NAMES)[number]; from: string; to: string };
