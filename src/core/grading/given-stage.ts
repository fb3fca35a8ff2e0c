import { RIPENESS, type Ripeness, USDA_CLASSES, type UsdaClass } from '../colour/ripeness';
import { clamp } from '../numbers';
import type { Note } from '../shape/notes';
import type { GradedFruit } from './fruit';
import { judge, stagesOf } from './grade';
import type { Defect, Specification } from './specification';

/** Each stage spans two USDA classes. Of those of a person's stage, the one nearer to the machine's class counts. */
function classWithin(stage: Ripeness, machine: UsdaClass): UsdaClass {
  const first = 2 * RIPENESS.indexOf(stage);
  return USDA_CLASSES[clamp(USDA_CLASSES.indexOf(machine), first, first + 1)];
}

interface Corrected extends GradedFruit {
  givenNote: Note | null;
  givenRipeness?: Ripeness | null;
  defect: Defect | null;
}

/** Stages and judges a fruit from its measurements, with a person's calls in place of the machine's. */
export function judgedAgain<T extends Corrected>(fruit: T, spec?: Specification | null): T {
  const [machine, given] = [stagesOf(fruit, spec), fruit.givenRipeness];
  const stages = given
    ? { ripeness: given, usdaClass: machine.usdaClass && classWithin(given, machine.usdaClass) }
    : machine;
  const staged = { ...fruit, ...stages };
  return { ...staged, conformity: judge(staged, spec) };
}
