import { PRESENTATIONS, type Presentation } from '../pose/pose';
import type { LotVerdict } from './lot-conformity';
import type { Tallies } from './tally';

/** The way in which most of a lot's fruit were presented. */
export function mainPresentation({ whole, cut }: Tallies): Presentation {
  return cut.fruit > whole.fruit || (!whole.fruit && cut.cutOff > whole.cutOff) ? 'cut' : 'whole';
}

/** Whole and cut fruit are judged apart. Either can fail the lot; otherwise the more numerous speak for it. */
export function verdictOfPresentations(
  tallies: Tallies,
  judge: (presentation: Presentation) => LotVerdict | undefined,
): LotVerdict | null {
  const verdicts = new Map(PRESENTATIONS.filter((each) => tallies[each].fruit).map((each) => [each, judge(each)]));
  return [...verdicts.values()].includes('fail') ? 'fail' : (verdicts.get(mainPresentation(tallies)) ?? null);
}
