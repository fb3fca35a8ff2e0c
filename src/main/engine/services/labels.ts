import type { StoredFruit } from '@/contract/lots';

import type { Note } from '@/core/shape/notes';
import type { LabelledOutline } from '@/core/shape/teaching';
import { labelledFruit } from '../store/fruit';
import type { Store } from '../store/store';
import { uprightOutlines } from './desk/shapes';

/** In fruit widths: half the depth at which note 2 begins. */
const VISIBLE_DIMPLE = 0.003;

/**
 * The station's corrected fruit that can teach a forest. A dimple that a person saw on a whole fruit but that its
 * outline hides is left out: it would teach that flat outlines are indented.
 */
export function teachableFruit(store: Store): (StoredFruit & { lotId: string; givenNote: Note })[] {
  return labelledFruit(store).flatMap((fruit) => {
    const { givenNote, shape, presentation } = fruit;
    if (!givenNote || !shape.value) return [];
    if (givenNote < 3 && presentation === 'whole' && shape.value.dimpleDepth < VISIBLE_DIMPLE) return [];
    return [{ ...fruit, givenNote }];
  });
}

/** The same fruit with their outlines made ready for training, which is far more work than counting them. */
export function stationLabels(store: Store): LabelledOutline[] {
  const uprightOf = uprightOutlines(store);
  return teachableFruit(store).map((fruit) => {
    const upright = uprightOf(fruit);
    return { name: fruit.id, note: fruit.givenNote, lot: fruit.lotId, blossomAngle: fruit.pose.blossomAngle, upright };
  });
}
