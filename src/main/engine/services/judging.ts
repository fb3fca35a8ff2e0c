import { LycoError } from '@/contract/errors';
import type { LotJudgement } from '@/contract/specifications';
import type { Lab } from '@/core/colour/lab';
import { median } from '@/core/numbers';
import type { Presentation } from '@/core/pose/pose';
import { lotConformity } from '@/core/statistics/lot-conformity';
import { conformityGroups, traitValuesOfLot } from '../store/fruit';
import { specificationOfLot } from '../store/specifications';
import type { Store } from '../store/store';

const FEWEST_FOR_COLOUR = 3;

export function judgeLot(store: Store, of: { lotId: string; presentation: Presentation }): LotJudgement | null {
  const under = specificationOfLot(store, of.lotId);
  return under && { under, ...lotConformity(conformityGroups(store, of), under.specification) };
}

/** The median skin of a lot's whole fruit, from which a variety's own ripe or unripe colour is learnt. */
export function colourOfLot(store: Store, lotId: string): Lab {
  const [lightness, a, b] = (['lightness', 'a', 'b'] as const).map((trait) =>
    traitValuesOfLot(store, { lotId, trait, presentation: 'whole' }),
  );
  if (lightness.length >= FEWEST_FOR_COLOUR) return [median(lightness), median(a), median(b)];
  throw new LycoError(
    'too-few-examples',
    `A colour is learnt from at least ${FEWEST_FOR_COLOUR} whole fruit, and that lot has ${lightness.length}.`,
  );
}
