import { gaugeFruit } from '@/core/calibration/gauge';
import { gaugeOf } from '@/core/grading/grade';
import type { LabelledOutline } from '@/core/shape/teaching';
import { labelledFruit } from '../store/fruit';
import { setupOfFruit } from '../store/setups';
import type { Store } from '../store/store';

/** In fruit widths: half the depth at which note 2 begins. */
const VISIBLE_DIMPLE = 0.003;

/**
 * The station's corrected fruit that can teach a forest. A dimple that a person saw on a whole fruit but that its
 * outline hides is left out: it would teach that flat outlines are indented.
 */
export function stationLabels(store: Store): LabelledOutline[] {
  return labelledFruit(store).flatMap((fruit) => {
    const { id, lotId, givenNote: note, shape, presentation, pose } = fruit;
    if (!note || !shape.value) return [];
    if (note < 3 && presentation === 'whole' && shape.value.dimpleDepth < VISIBLE_DIMPLE) return [];
    const { upright } = gaugeFruit(fruit, gaugeOf(setupOfFruit(store, fruit)));
    return [{ name: id, note, lot: lotId, blossomAngle: pose.blossomAngle, upright }];
  });
}
