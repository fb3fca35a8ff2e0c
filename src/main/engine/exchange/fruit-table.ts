import Papa from 'papaparse';
import { describeConformity } from '@/contract/wording';
import { gaugeFruit } from '@/core/calibration/gauge';
import { flagsOf, type Geometry, type Grade, type GradedFruit, type Observation } from '@/core/grading/fruit';
import { type BenchSetup, gaugeOf } from '@/core/grading/grade';
import { TRAIT_IDS, traitValues } from '@/core/grading/traits';
import { round } from '@/core/numbers';
import { blossomEndFeatures, FEATURE_NAMES, PAPER_FEATURE_NAMES, paperFeatures } from '@/core/shape/features';
import { shapeClassOf } from '@/core/shape/shape-class';
import { asLaid } from '@/core/shape/upright';

export type Cell = string | number | null | undefined;

/** All that is known of a fruit but its outline. */
export type Findings = Observation & Geometry & Grade;

export const GRADE_COLUMNS = {
  presentation: (fruit) => fruit.presentation,
  ripeness: (fruit) => fruit.ripeness,
  usdaClass: (fruit) => fruit.usdaClass,
  colourCalibrated: (fruit) => String(fruit.colourCalibrated),
  sides: (fruit) => fruit.views,
  conformity: ({ conformity }) => conformity && describeConformity(conformity),
  sizeClass: (fruit) => fruit.conformity?.sizeClass,
  note: (fruit) => fruit.blossomEnd?.note,
  confidence: (fruit) => fruit.blossomEnd?.confidence,
  shapeClass: ({ shape }) => shape.value && shapeClassOf(shape.value),
  flags: (fruit) => flagsOf(fruit).join(' '),
} satisfies Record<string, (fruit: Findings) => Cell>;

export const DESCRIPTOR_COLUMNS = [
  ...FEATURE_NAMES.map((name) => `aligned_${name}`),
  ...PAPER_FEATURE_NAMES.map((name) => `paper_${name}`),
];

/** The numbers that the forest reads, and those of the shape paper's recipe. */
export function descriptorsOf(fruit: GradedFruit, setup: BenchSetup): { aligned: number[]; paper: number[] } | null {
  if (!fruit.shape.value) return null;
  const { upright } = gaugeFruit(fruit, gaugeOf(setup));
  const [aligned, paper] = [blossomEndFeatures(upright), paperFeatures(asLaid(upright, fruit.pose.blossomAngle))].map(
    (values) => values.map((value) => round(value, 7)),
  );
  return { aligned, paper };
}

export function descriptorCells(fruit: GradedFruit, setup: BenchSetup): Cell[] {
  const descriptors = Object.values(descriptorsOf(fruit, setup) ?? {}).flat();
  return DESCRIPTOR_COLUMNS.map((_, i) => descriptors[i]);
}

export function fruitColumns(withDescriptors: boolean): string[] {
  return [...Object.keys(GRADE_COLUMNS), ...TRAIT_IDS, ...(withDescriptors ? DESCRIPTOR_COLUMNS : [])];
}

export function fruitCells(fruit: GradedFruit, setup: BenchSetup, withDescriptors: boolean): Cell[] {
  const traits = traitValues(fruit);
  return [
    ...Object.values(GRADE_COLUMNS).map((cellOf) => cellOf(fruit)),
    ...TRAIT_IDS.map((id) => traits[id]),
    ...(withDescriptors ? descriptorCells(fruit, setup) : []),
  ];
}

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers stay numbers. */
export function csvLines(rows: Cell[][], escapeFormulae = /^[=+\-@\t\r]/): string {
  return rows.length ? `${Papa.unparse(rows, { escapeFormulae })}\r\n` : '';
}
