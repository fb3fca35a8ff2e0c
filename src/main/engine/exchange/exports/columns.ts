/** The columns of the tables of fruit and of lots. */
import { deviation } from 'd3-array';
import type { TFunction } from 'i18next';
import { traitLabel } from '@/contract/exports';
import type { en } from '@/contract/locales/en';
import type { LotJudgement } from '@/contract/specifications';
import { RIPENESS } from '@/core/colour/ripeness';
import { TRAIT_IDS, TRAITS, type TraitId, type TraitValues } from '@/core/grading/traits';
import { mean, round } from '@/core/numbers';
import { NOTES } from '@/core/shape/notes';
import type { LotHead } from '../../store/lots';
import { type Cell, GRADE_COLUMNS } from '../fruit-table';
import { type FruitRecord, isUncalibrated, isUntaught, noteOf } from './selection';

export interface Column<Row> {
  /** The heading for programs. */
  id: string;
  /** The heading for people. */
  label(t: TFunction): string;
  cell(row: Row): Cell;
}

type Named<Row> = Partial<Record<keyof typeof en.exports.columns, (row: Row) => Cell>>;

function named<Row>(cells: Named<Row>): Column<Row>[] {
  return Object.entries(cells).map(([id, cell]) => ({
    id,
    label: (t) => t(`exports.columns.${id as keyof Named<Row>}`),
    cell,
  }));
}

/** An imported column keeps its heading, unless one of ours has it. */
export function withExternal<Row extends { lot: LotHead }>(own: Column<Row>[], names: string[], at: number) {
  const taken = new Set(own.map(({ id }) => id.toLowerCase()));
  const external = names.map((name): Column<Row> => {
    const id = taken.has(name.toLowerCase()) ? `imported_${name}` : name;
    return {
      id,
      label: () => id,
      cell: ({ lot }) => (Object.hasOwn(lot.externalIds, name) ? lot.externalIds[name] : null),
    };
  });
  return [...own.slice(0, at), ...external, ...own.slice(at)];
}

export const LOT_NAME_COLUMNS = named<{ lot: LotHead }>({
  lot: ({ lot }) => lot.code,
  variety: ({ lot }) => lot.variety,
  grower: ({ lot }) => lot.grower,
  plot: ({ lot }) => lot.plot,
});

export interface FruitRow {
  lot: LotHead;
  fruit: FruitRecord;
  traits: TraitValues;
}

const ofGrade = Object.entries(GRADE_COLUMNS).map(([id, cellOf]) => [id, ({ fruit }: FruitRow) => cellOf(fruit)]);

export const FRUIT_COLUMNS: Column<FruitRow>[] = [
  ...LOT_NAME_COLUMNS,
  ...named<FruitRow>({
    takenAt: ({ fruit }) => fruit.capture.takenAt,
    operator: ({ fruit }) => fruit.capture.operator,
    source: ({ fruit }) => fruit.capture.sourceName,
    fruit: ({ fruit }) => fruit.position,
    ...Object.fromEntries(ofGrade),
    note: ({ fruit }) => noteOf(fruit),
    machineNote: ({ fruit }) => fruit.blossomEnd?.note,
    givenNote: ({ fruit }) => fruit.givenNote,
    givenRipeness: ({ fruit }) => fruit.givenRipeness,
    forestTaught: ({ fruit }) => String(fruit.forestTaught),
    defect: ({ fruit }) => fruit.defect,
    corrections: ({ fruit }) => fruit.corrections,
  }),
  ...TRAIT_IDS.map(
    (id): Column<FruitRow> => ({ id, label: (t) => traitLabel(t, id), cell: ({ traits }) => traits[id] }),
  ),
  ...named<FruitRow>({
    simulated: ({ lot }) => String(lot.simulated),
    calibrationId: ({ fruit }) => fruit.capture.calibrationId,
    captureId: ({ fruit }) => fruit.capture.id,
    fruitId: ({ fruit }) => fruit.id,
  }),
];

/** The whole fruit of a lot, or its cut ones. */
export interface LotRow {
  lot: LotHead;
  fruits: FruitRecord[];
  values: Record<TraitId, number[]>;
}

export function valuesByTrait(all: TraitValues[]): LotRow['values'] {
  const valuesOf = (id: TraitId) => all.map((traits) => traits[id]).filter((value) => value !== undefined);
  return Object.fromEntries(TRAIT_IDS.map((id) => [id, valuesOf(id)])) as LotRow['values'];
}

const count = (matches: (fruit: FruitRecord) => boolean) => (row: LotRow) => row.fruits.filter(matches).length;

function statisticsOf(id: TraitId): Column<LotRow>[] {
  const rounded = (value?: number) => (value === undefined ? null : round(value, TRAITS[id].decimals + 1));
  const cells = {
    n: (values: number[]) => values.length,
    mean: (values: number[]) => rounded(values.length ? mean(values) : undefined),
    sd: (values: number[]) => rounded(deviation(values)),
  };
  return (['n', 'mean', 'sd'] as const).map((name) => ({
    id: `${id}_${name}`,
    label: (t) => t(`exports.statistic.${name}`, { trait: name === 'n' ? t(`trait.${id}`) : traitLabel(t, id) }),
    cell: ({ values }) => cells[name](values[id]),
  }));
}

export const FIGURE_COLUMNS: Column<LotRow>[] = [
  ...named<LotRow>({
    presentation: ({ fruits }) => fruits[0]?.presentation,
    n: ({ fruits }) => fruits.length,
    uncalibrated_n: count(isUncalibrated),
    untaught_n: count(isUntaught),
  }),
  ...RIPENESS.map((stage) => ({
    id: `${stage.replace('-r', 'R')}_n`,
    label: (t: TFunction) => t('exports.statistic.n', { trait: t(`ripeness.${stage}`) }),
    cell: count((fruit) => fruit.ripeness === stage),
  })),
  ...NOTES.map((note) => ({
    id: `note${note}_n`,
    label: (t: TFunction) => t('exports.statistic.n', { trait: `${note} ${t(`note.is${note}`)}` }),
    cell: count((fruit) => noteOf(fruit) === note),
  })),
  ...TRAIT_IDS.flatMap(statisticsOf),
];

export type JudgedLotRow = LotRow & { judgement: LotJudgement | null; leftOut: number | null };

export const LOT_COLUMNS: Column<JudgedLotRow>[] = [
  ...LOT_NAME_COLUMNS,
  ...named<JudgedLotRow>({
    firstAt: ({ fruits }) => fruits[0]?.capture.takenAt,
    lastAt: ({ fruits }) => fruits.at(-1)?.capture.takenAt,
    operator: ({ fruits }) => [...new Set(fruits.flatMap(({ capture }) => capture.operator ?? []))].join(', '),
    verdict: ({ judgement }) => judgement?.verdict,
    specification: ({ judgement }) => judgement?.under.specification.name,
    specificationVersion: ({ judgement }) => judgement?.under.version,
    signedRevision: ({ lot }) => lot.signedRevision,
    accepted_n: ({ judgement }) => judgement?.verdicts.accepted,
    rejected_n: ({ judgement }) => judgement?.verdicts.rejected,
    notMeasurable_n: ({ judgement }) => judgement?.verdicts['not-measurable'],
    leftOut_n: ({ leftOut }) => leftOut,
  }),
  ...FIGURE_COLUMNS,
  ...named<JudgedLotRow>({ simulated: ({ lot }) => String(lot.simulated), lotId: ({ lot }) => lot.id }),
];
