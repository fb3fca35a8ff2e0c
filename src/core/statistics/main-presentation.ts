import type { Presentation } from '../pose/pose';
import type { Tallies } from './tally';

/** The way in which most of a lot's fruit were presented. */
export function mainPresentation({ whole, cut }: Tallies): Presentation {
  return cut.fruit > whole.fruit || (!whole.fruit && cut.cutOff > whole.cutOff) ? 'cut' : 'whole';
}
