import { LycoError } from '@/contract/errors';
import type { LotShapes } from '@/contract/lot-findings';
import type { StoredFruit } from '@/contract/lots';
import { type Gauge, gaugeFruit } from '@/core/calibration/gauge';
import type { Outline } from '@/core/geometry/outline';
import { gaugeOf } from '@/core/grading/grade';
import { times } from '@/core/numbers';
import type { Presentation } from '@/core/pose/pose';
import { outlineGap, outlineSpread, radiiOf, shapePlane } from '@/core/shape/outline-space';
import { FEWEST_FOR_OFF_TYPES, LIKELY_OFF_TYPE, rankOffTypes, TYPE_TRAITS } from '@/core/statistics/off-types';
import { getFruits } from '../../store/fruit';
import { fruitLabels, measuredFruit } from '../../store/lot-facts';
import { getLotHead } from '../../store/lots';
import { setupOfFruit } from '../../store/setups';
import type { Store } from '../../store/store';
import { referenceOf, saveReference } from '../../store/varieties';

/** A mean outline has long settled by this many, and a plot of more is a blot. */
const MOST_DRAWN = 200;
const [FEWEST_LISTED, MOST_LISTED] = [6, 24];

export interface OfPresentation {
  lotId: string;
  presentation: Presentation;
}

export function evenSample<T>(items: readonly T[], most: number): T[] {
  return items.length <= most ? [...items] : times(most, (i) => items[Math.floor((i * items.length) / most)]);
}

/** Gives a stored fruit's outline as it was measured: upright, and with its camera's perspective taken out. */
export function uprightOutlines(store: Store): (fruit: StoredFruit) => Outline {
  const gauges = new Map<string, Gauge | null>();
  return (fruit) => {
    if (!gauges.has(fruit.captureId)) gauges.set(fruit.captureId, gaugeOf(setupOfFruit(store, fruit)));
    return gaugeFruit(fruit, gauges.get(fruit.captureId) ?? null).upright;
  };
}

export function lotShapes(store: Store, { lotId, presentation }: OfPresentation): LotShapes {
  const reference = referenceOf(store, getLotHead(store, lotId).variety, presentation);
  const all = measuredFruit(store, lotId, TYPE_TRAITS).filter((fruit) => fruit.presentation === presentation);
  const oddities = rankOffTypes(all.map(({ traits }) => traits));
  const likely = new Set(oddities.filter(({ score }) => score > LIKELY_OFF_TYPE).map(({ index }) => all[index].id));
  const listed = oddities.slice(0, Math.min(MOST_LISTED, Math.max(FEWEST_LISTED, likely.size)));
  const offTypes = getFruits(
    store,
    listed.map(({ index }) => all[index].id),
  );

  const shaped = all.filter(({ hasShape }) => hasShape);
  const sample = new Set(evenSample(shaped, MOST_DRAWN).map(({ id }) => id));
  // Off-types that the sample missed are plotted too, but stay out of the outline, which they would bias.
  const missed = offTypes.filter(({ id, shape }) => shape.value && likely.has(id) && !sample.has(id));
  const plotted = [...getFruits(store, [...sample]), ...missed];
  const radii = plotted.map(uprightOutlines(store)).map(radiiOf);
  const spread = sample.size ? outlineSpread(radii.slice(0, sample.size)) : null;
  const [plane, labelOf] = [shapePlane(radii), fruitLabels(store, lotId)];
  const pointOf = (fruit: StoredFruit) => ({
    id: fruit.id,
    label: labelOf(fruit),
    note: fruit.givenNote ?? fruit.blossomEnd?.note ?? null,
    isOffType: likely.has(fruit.id),
  });
  return {
    ...{ presentation, spread },
    shaped: shaped.length,
    drawn: sample.size,
    reference: reference && { ...reference, gap: spread && outlineGap(spread.mean, reference.outline) },
    plane: plane && { ...plane, fruit: plotted.map(pointOf) },
    likelyOffTypes: likely.size,
    offTypes: offTypes.map((fruit, i) => {
      const { index: _, ...oddity } = listed[i];
      return { ...oddity, fruit, label: labelOf(fruit), isLikely: likely.has(fruit.id) };
    }),
  };
}

/** Copies the lot's mean outline, so that a later correction of the lot does not move its variety's reference. */
export function setReference(store: Store, of: OfPresentation, madeBy: string): LotShapes {
  const { code, variety, simulated } = getLotHead(store, of.lotId);
  if (simulated) throw new LycoError('mixed-lot', 'Simulated fruit cannot be a variety’s reference.');
  if (!variety) throw new LycoError('bad-input', `Lot ${code} has no variety.`);
  const { spread, drawn } = lotShapes(store, of);
  if (!spread || drawn < FEWEST_FOR_OFF_TYPES) {
    throw new LycoError(
      'too-few-examples',
      `A reference needs the shapes of ${FEWEST_FOR_OFF_TYPES} fruit, and this lot has ${drawn}.`,
    );
  }
  const reference = { lotCode: code, fruit: drawn, madeAt: store.now(), madeBy, outline: spread.mean };
  saveReference(store, variety, of.presentation, reference);
  return lotShapes(store, of);
}
