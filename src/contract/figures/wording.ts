import { sum } from 'd3-array';
import type { TFunction } from 'i18next';
import { aspectsWith, type Conformity, verdictOf } from '@/core/grading/specification';
import type { TraitId } from '@/core/grading/traits';
import { REASONS, type Reason } from '@/core/measured';
import { PRESENTATIONS, type Presentation } from '@/core/pose/pose';
import type { Distribution } from '@/core/statistics/distribution';
import type { CalibrationSummary } from '../calibration';
import type { LotRecord, OffType, Provenance } from '../lot-findings';
import type { LoggedChange, LotSummary } from '../lot-history';
import type { StoredSpecification } from '../specifications';
import { formatTrait } from './format';
import type { Voice } from './voice';

/** A name and what stands beside it. Screens, reports and commands each lay these out in their own way. */
export type Fact = [name: string, value: string];

export function conformityText(t: TFunction, conformity: Conformity): string {
  const verdict = verdictOf(conformity);
  const aspects = aspectsWith(conformity, verdict === 'rejected' ? 'off' : 'unmeasured');
  const list = aspects.map((aspect) => t(`aspect.${aspect}`)).join(t('findings.comma'));
  return list ? t('findings.named', { name: t(`verdict.${verdict}`), value: list }) : t(`verdict.${verdict}`);
}

export function spreadText(t: TFunction, trait: TraitId, { count, ...spread }: Distribution): string {
  const [mean, median, deviation] = [spread.mean, spread.median, spread.deviation].map((x) => formatTrait(trait, x));
  return t('lots.spread', { count, mean, median, deviation });
}

export function offTypeText(t: TFunction, { trait, value, typical }: OffType): string {
  const values = { value: formatTrait(trait, value), typical: formatTrait(trait, typical) };
  return t('findings.oddity', { trait: t(`trait.${trait}`), ...values });
}

export function changeText(t: TFunction, { field, from, to }: LoggedChange): string {
  const isWorded = field === 'ripeness' || field === 'defect' || field === 'leftOut' || field === 'verdict';
  const word = (value: LoggedChange['to']) =>
    value === null ? '–' : isWorded ? t(`${field}.${value}`, { defaultValue: String(value) }) : String(value);
  const isPlain = field === 'revision' || field === 'regraded' || field === 'forest';
  const value = isPlain ? word(to) : `${word(from)} → ${word(to)}`;
  return t('findings.named', { name: t(`lotLog.field.${field}`), value });
}

/** What does not count in the verdict or the distributions, and why. */
export function leftOutLines(t: TFunction, { summary, leftOut }: LotRecord, presentation: Presentation): string[] {
  const { cutOff, noNote, fruit, ripeness } = summary.tallies[presentation];
  const lacking = (aspect: 'size' | 'colour', why?: Reason) =>
    sum(leftOut.unmeasured, (each) =>
      each.presentation === presentation && each.aspect === aspect && each.reason === (why ?? each.reason)
        ? each.count
        : 0,
    );
  const without = (what: 'size' | 'colour' | 'note', why: Reason, count = 0) =>
    count && t(`findings.without.${what}`, { count, why: t(`findings.why.${why}`) });
  const unstaged = fruit - sum(Object.values(ripeness)) - lacking('colour');
  const lines = [
    cutOff && t('lots.cutOff', { count: cutOff }),
    leftOut.removed && t('findings.removed', { count: leftOut.removed }),
    leftOut.replaced && t('findings.replaced', { count: leftOut.replaced }),
    leftOut.undoneFruit && t('findings.undone', { count: leftOut.undoneCaptures, fruit: leftOut.undoneFruit }),
    ...REASONS.map((why) => without('size', why, lacking('size', why))),
    ...REASONS.map((why) => without('colour', why, lacking('colour', why))),
    ...REASONS.map((why) => without('note', why, noNote[why])),
    unstaged > 0 && t('findings.withoutStage', { count: unstaged }),
  ];
  return lines.filter((line) => typeof line === 'string');
}

/** What limits the trust that the figures deserve. */
export function cautionLines(t: TFunction, { summary, provenance }: LotRecord, presentation: Presentation): string[] {
  const { uncalibrated, notes } = summary.tallies[presentation];
  const lines = [
    presentation === 'whole' && notes[3] && t('lots.hiddenDimples'),
    uncalibrated && t('lots.uncalibrated', { count: uncalibrated }),
    presentation === 'cut' && t('lots.fleshColour'),
    provenance.forests.some(({ labelledFruit }) => labelledFruit === 0) && t('teach.untaught'),
  ];
  return lines.filter((line) => typeof line === 'string');
}

export function specificationFacts(
  t: TFunction,
  { specification: spec, variety, version }: StoredSpecification,
): Fact[] {
  const listOf = (items: (string | number)[]) => items.join(t('findings.comma')) || t('findings.any');
  const { minDiameterMm: least, maxDiameterMm: most, ownColours } = spec;
  const limits = [least !== null && `≥ ${least} mm`, most !== null && `≤ ${most} mm`].filter(
    (limit) => limit !== false,
  );
  const tolerances = (['size', 'colour', 'shape', 'defect'] as const).map(
    (aspect) => `${t(`aspect.${aspect}`)} ${spec.tolerances[aspect]}%`,
  );
  const own = (['unripe', 'ripe'] as const).flatMap((stage) =>
    ownColours ? `${t(`ripeness.${stage}`)} L*a*b* ${ownColours[stage].map((each) => each.toFixed(1)).join(' ')}` : [],
  );
  const facts: Fact[] = [
    [
      t('varieties.name'),
      listOf([
        spec.name,
        variety,
        t('varieties.version', { version }),
        ...(spec.verified ? [] : [t('varieties.unverified')]),
      ]),
    ],
    [t('trait.diameterMm'), listOf(limits)],
    [t('conformity.sizeClasses'), spec.sizeClasses.map(({ name, fromMm }) => `${name} ≥ ${fromMm} mm`).join('; ')],
    [t('varieties.ripensTo'), listOf([t(`varieties.colour.${spec.ripensTo}`), ...own])],
    [t('lots.ripeness'), listOf(spec.stages.map((stage) => t(`ripeness.${stage}`)))],
    [t('fruit.usda'), listOf(spec.usdaClasses.map((each) => t(`usda.${each}`)))],
    [t('lots.blossomEnd'), listOf(spec.notes.map((note) => `${note} ${t(`note.is${note}`)}`))],
    [t('findings.tolerances'), listOf([...tolerances, `${t('verdict.not-measurable')} ${spec.mostUnmeasured}%`])],
    [t('varieties.sampleSize'), String(spec.sampleSize)],
  ];
  return facts.filter(([, value]) => value);
}

function calibrationLines({ t, time }: Voice, calibration: CalibrationSummary): string[] {
  const { id, camera, width, height, createdAt, scale, colour, marks, checks } = calibration;
  const lines = [
    t('findings.camera', { camera, width, height, time: time(createdAt), id }),
    scale ? t(`findings.scaleBy.${scale.by}`, { error: scale.errorMm?.toFixed(2) ?? '' }) : t('findings.noScale'),
    scale?.heightMm && t('findings.height', { mm: Math.round(scale.heightMm) }),
    colour?.error ? t('findings.card', { error: colour.error.mean.toFixed(1) }) : t('findings.noCard'),
    t('findings.marks', { count: marks }),
    ...checks.map(({ passed, checkedAt, place, trueMm, measuredMm }) =>
      t(passed ? 'findings.checkPassed' : 'findings.checkFailed', {
        ...{ time: time(checkedAt), place: t(`findings.place.${place}`) },
        ...{ trueMm, measuredMm: measuredMm.toFixed(1) },
      }),
    ),
    !checks.length && t('findings.noCheck'),
  ];
  return lines.filter((line) => typeof line === 'string');
}

export function provenanceFacts(voice: Voice, { models, forests, calibrations }: Provenance): Fact[] {
  const { t } = voice;
  const of = (what: 'model' | 'forest' | 'calibration', count: number) => t(`findings.madeBy.${what}`, { count });
  const taught = (count: number | null) =>
    count === null ? [] : [count ? t('findings.taught', { count }) : t('findings.untaught')];
  return [
    ...calibrations.map(({ calibration, mmPerPx, fruit }): Fact => {
      const stated = mmPerPx ? t('findings.statedScale', { mmPerPx }) : t('findings.noCalibration');
      return [of('calibration', fruit), calibration ? calibrationLines(voice, calibration).join('\n') : stated];
    }),
    ...models.map(({ sha256, fruit }): Fact => [of('model', fruit), `SHA-256 ${sha256}`]),
    ...forests.map(
      ({ sha256, fruit, labelledFruit }): Fact => [
        of('forest', fruit),
        [`SHA-256 ${sha256}`, ...taught(labelledFruit)].join('\n'),
      ],
    ),
  ];
}

export function lotFacts({ t, time }: Voice, summary: LotSummary): Fact[] {
  const { variety, grower, plot, operators, firstAt, lastAt, tallies } = summary;
  const [low, high] = [time(firstAt), time(lastAt)];
  const counts = PRESENTATIONS.filter((each) => tallies[each].fruit).map((each) =>
    t(`lots.countOf.${each}`, { count: tallies[each].fruit }),
  );
  const facts: Fact[] = [
    [t('lots.variety'), variety],
    [t('lots.grower'), grower],
    [t('lots.plot'), plot],
    [t('lots.fruitCount'), counts.join(t('findings.comma')) || '0'],
    [t('history.graded'), !summary.fruit ? '' : low === high ? low : t('findings.range', { low, high })],
    [t('people.operator'), operators.join(t('findings.comma'))],
  ];
  return facts.filter(([, value]) => value);
}
