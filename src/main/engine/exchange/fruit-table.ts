import Papa from 'papaparse';
import { describeConformity } from '@/contract/wording';
import { gaugeFruit } from '@/core/calibration/gauge';
import { flagsOf, type GradedFruit } from '@/core/grading/fruit';
import { type BenchSetup, gaugeOf } from '@/core/grading/grade';
import { TRAIT_IDS, traitValues } from '@/core/grading/traits';
import { round } from '@/core/numbers';
import { blossomEndFeatures, FEATURE_NAMES, PAPER_FEATURE_NAMES, paperFeatures } from '@/core/shape/features';
import { shapeClassOf } from '@/core/shape/shape-class';
import { asLaid } from '@/core/shape/upright';

export type Cell = string | number | null | undefined;

const GRADE_COLUMNS = [
  'presentation',
  'ripeness',
  'usdaClass',
  'colourCalibrated',
  'sides',
  'conformity',
  'sizeClass',
  'note',
  'confidence',
  'shapeClass',
  'flags',
];
const DESCRIPTOR_COLUMNS = [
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

export function fruitColumns(withDescriptors: boolean): string[] {
  return [...GRADE_COLUMNS, ...TRAIT_IDS, ...(withDescriptors ? DESCRIPTOR_COLUMNS : [])];
}

export function fruitCells(fruit: GradedFruit, setup: BenchSetup, withDescriptors: boolean): Cell[] {
  const { presentation, ripeness, usdaClass, conformity, blossomEnd, shape } = fruit;
  const traits = traitValues(fruit);
  const descriptors = withDescriptors ? Object.values(descriptorsOf(fruit, setup) ?? {}).flat() : [];
  return [
    ...[presentation, ripeness, usdaClass, String(fruit.colourCalibrated), fruit.views],
    ...[conformity && describeConformity(conformity), conformity?.sizeClass],
    ...[blossomEnd?.note, blossomEnd?.confidence, shape.value && shapeClassOf(shape.value)],
    flagsOf(fruit).join(' '),
    ...TRAIT_IDS.map((id) => traits[id]),
    ...(withDescriptors ? DESCRIPTOR_COLUMNS.map((_, i) => descriptors[i]) : []),
  ];
}

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers stay numbers. */
export function csvLines(rows: Cell[][]): string {
  return rows.length ? `${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n` : '';
}
