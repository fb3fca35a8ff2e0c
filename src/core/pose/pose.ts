import type { Reason } from '../measured';

/** Where the bench's operators lay the blossom end, in the picture. With `auto` it is read from each fruit. */
export const CONVENTIONS = ['auto', 'down', 'up', 'left', 'right'] as const;
export type Convention = (typeof CONVENTIONS)[number];

/** A dimple hides behind its own rim on a whole fruit, and shows only on a half cut lengthwise. */
export const PRESENTATIONS = ['whole', 'cut'] as const;
export type Presentation = (typeof PRESENTATIONS)[number];

export interface Pose {
  /** From the fruit's centre to its blossom end, clockwise from the x axis. With a doubt, only the likeliest. */
  blossomAngle: number;
  /** Why the blossom end cannot be judged as the fruit lies. */
  doubt?: Reason;
}

export const CONVENTION_ANGLES = { right: 0, down: Math.PI / 2, left: Math.PI, up: -Math.PI / 2 };

/** The operator's word settles which end is which, whatever the picture left in doubt. */
export function flipped({ blossomAngle }: Pose): Pose {
  return { blossomAngle: (blossomAngle + Math.PI) % (2 * Math.PI) };
}
