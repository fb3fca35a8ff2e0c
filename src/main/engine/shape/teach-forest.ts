import { LycoError } from '@/contract/errors';

import { blossomEndFeatures } from '@/core/shape/features';

import {
  type Example,
  type LabelledOutline,
  learnFrom,
  shortfallOf,
  type Trial,
  tryCandidate,
} from '@/core/shape/teaching';
import type { TaughtForest } from './forest-file';

export function examplesOf(labelled: readonly LabelledOutline[]): Example[] {
  const shortfall = shortfallOf(labelled.map(({ note }) => note));
  if (shortfall) throw new LycoError('too-few-examples', shortfall);
  return labelled.map((fruit) => ({ ...fruit, features: blossomEndFeatures(fruit.upright) }));
}

/** Trains on every labelled fruit, and compares with the current forest on lots held out from both. */
export function teachForest(
  labelled: LabelledOutline[],
  current: TaughtForest,
): { forest: TaughtForest; trial: Trial } {
  const examples = examplesOf(labelled);
  const lots = [...new Set(examples.map(({ lot }) => lot))];
  if (lots.length < 2) {
    throw new LycoError(
      'too-few-examples',
      'Label fruit in at least two lots, so that one can test what the other taught.',
    );
  }
  if (lots.every((lot) => current.lots.includes(lot))) {
    const message = 'The forest in use has learnt from all of these lots. Label a new lot, to compare the two fairly.';
    throw new LycoError('too-few-examples', message);
  }
  const forest = { ...learnFrom(examples), labelledFruit: examples.length, drawnFruit: 0, lots };
  return { forest, trial: tryCandidate(examples, current, current.lots) };
}
