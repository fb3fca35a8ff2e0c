import type { Ripeness } from '../colour/ripeness';
import type { Grade } from './fruit';
import { type Aspect, aspectsWith, verdictOf } from './specification';

/** Where the operator puts a fruit. Without a specification, fruit are sorted by ripeness. */
export type Bin =
  | { kind: 'accepted'; sizeClass: string | null }
  | { kind: 'rejected' | 'not-measurable'; aspects: Aspect[] }
  | { kind: 'ripeness'; ripeness: Ripeness };

export function binOf({ conformity, ripeness }: Pick<Grade, 'conformity' | 'ripeness'>): Bin {
  if (!conformity) return ripeness ? { kind: 'ripeness', ripeness } : { kind: 'not-measurable', aspects: ['colour'] };
  const kind = verdictOf(conformity);
  if (kind === 'accepted') return { kind, sizeClass: conformity.sizeClass };
  return { kind, aspects: aspectsWith(conformity, kind === 'rejected' ? 'off' : 'unmeasured') };
}
