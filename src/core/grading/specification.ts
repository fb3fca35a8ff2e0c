import type { OwnColours, Ripeness, UsdaClass } from '../colour/ripeness';
import type { Note } from '../shape/notes';

export const RIPE_COLOURS = ['red', 'yellow', 'orange', 'brown', 'green'] as const;

/** A person marks these. The camera does not look for them. */
export const DEFECTS = ['crack', 'blossom-end-rot', 'bruise', 'decay', 'other'] as const;
export type Defect = (typeof DEFECTS)[number];

export const ASPECTS = ['size', 'colour', 'shape', 'defect'] as const;
export type Aspect = (typeof ASPECTS)[number];

/** What a variety's fruit should be. An empty list or a null limit asks nothing. */
export interface Specification {
  name: string;
  /** False where the figures have not been checked against the standard's own text. */
  verified: boolean;
  ripensTo: (typeof RIPE_COLOURS)[number];
  ownColours: OwnColours | null;
  minDiameterMm: number | null;
  maxDiameterMm: number | null;
  /** A fruit is in the last class whose minimum it reaches, so that overlapping standards still add up to 100%. */
  sizeClasses: { name: string; fromMm: number }[];
  stages: Ripeness[];
  usdaClasses: UsdaClass[];
  notes: Note[];
  /** The percentage of a lot that may be off in each aspect. */
  tolerances: Record<Aspect, number>;
  /** The percentage of fruit that may be not measurable in an aspect, in a lot that passes. */
  mostUnmeasured: number;
  /** No lot passes on fewer fruit. */
  sampleSize: number;
}

export type Finding = 'ok' | 'off' | 'unmeasured';

/** A finding for each aspect that the specification asks about. */
export interface Conformity {
  findings: Partial<Record<Aspect, Finding>>;
  sizeClass: string | null;
}

export type Verdict = 'accepted' | 'rejected' | 'not-measurable';

interface Judged {
  diameterMm?: number;
  ripeness: Ripeness | null;
  usdaClass: UsdaClass | null;
  note?: Note;
  defect?: Defect | null;
}

function findingOf<T>(value: T | null | undefined, isOk: (value: T) => boolean): Finding {
  if (value === null || value === undefined) return 'unmeasured';
  return isOk(value) ? 'ok' : 'off';
}

export function conformityOf(
  { diameterMm, ripeness, usdaClass, note, defect }: Judged,
  spec: Specification,
): Conformity {
  const { minDiameterMm: least, maxDiameterMm: most, stages, usdaClasses, notes } = spec;
  const allows = <T>(list: readonly T[], value: T) => !list.length || list.includes(value);
  const findings: Conformity['findings'] = {};
  if (least !== null || most !== null)
    findings.size = findingOf(diameterMm, (mm) => mm >= (least ?? 0) && mm <= (most ?? Infinity));
  if (stages.length || usdaClasses.length)
    findings.colour = findingOf(
      ripeness,
      (stage) => allows(stages, stage) && (!usdaClass || allows(usdaClasses, usdaClass)),
    );
  if (notes.length) findings.shape = findingOf(note, (given) => notes.includes(given));
  if (defect) findings.defect = 'off';
  const sizeClass = spec.sizeClasses.findLast(({ fromMm }) => diameterMm !== undefined && diameterMm >= fromMm);
  return { findings, sizeClass: sizeClass?.name ?? null };
}

/** One known fault rejects a fruit, whatever else could not be measured. */
export function verdictOf({ findings }: Conformity): Verdict {
  const all = Object.values(findings);
  if (all.includes('off')) return 'rejected';
  return all.includes('unmeasured') ? 'not-measurable' : 'accepted';
}

export function aspectsWith({ findings }: Conformity, finding: Finding): Aspect[] {
  return ASPECTS.filter((aspect) => findings[aspect] === finding);
}
