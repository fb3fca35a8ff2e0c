import { type Flag, flagsOf, type GradedFruit } from '../grading/fruit';

/** What an operator mends by moving the fruit, most pressing first. */
const MENDED_BY_HAND: Flag[] = [
  'cut-off',
  'covered',
  'on-end',
  'against-convention',
  'tip-touching',
  'beyond-mat',
  'touching',
];

export function attentionOf(fruit: GradedFruit): Flag | undefined {
  const flags = flagsOf(fruit);
  return MENDED_BY_HAND.find((flag) => flags.includes(flag));
}

/** Of two views of one fruit, the one with the higher merit is kept. */
export function meritOf({ cutOff, covered, colour, size, shape, contacts }: GradedFruit): number {
  const virtues = [!cutOff, !covered, colour.value, size.value, shape.value, !contacts.length];
  return virtues.reduce((merit: number, virtue) => 2 * merit + Number(!!virtue), 0);
}
