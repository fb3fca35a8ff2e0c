import type { Failure } from '@/contract/errors';
import { describeConformity, FLAG_ADVICE } from '@/contract/wording';
import { flagsOf, type GradedFruit } from '@/core/grading/fruit';
import type { BenchSetup } from '@/core/grading/grade';
import { verdictOf } from '@/core/grading/specification';
import { traitValues } from '@/core/grading/traits';
import { DEGREE, round } from '@/core/numbers';
import type { Size } from '@/core/picture/picture';
import { NOTE_NAMES } from '@/core/shape/notes';
import { shapeClassOf } from '@/core/shape/shape-class';
import { csvLines, descriptorsOf, fruitCells, fruitColumns } from '../engine/exchange/fruit-table';
import { textTable } from './text-table';

export interface GradedPhoto extends Size {
  file: string;
  fruits: GradedFruit[];
  /** Present with `--lot`. False for a photo with no fruit, or one that the lot already holds. */
  stored?: boolean;
  calibrationId?: string;
}

export interface Output {
  header: string;
  photo(photo: GradedPhoto, setup: BenchSetup): string;
  error(file: string, error: Failure): string;
}

function fruitJson(fruit: GradedFruit, setup: BenchSetup, withDescriptors: boolean): object {
  const traits = traitValues(fruit);
  return {
    box: fruit.box.map((value) => round(value, 2)),
    outline: fruit.outline.map((point) => [round(point[0], 2), round(point[1], 2)]),
    score: round(fruit.score, 3),
    class: fruit.className,
    ripeness: fruit.ripeness,
    diameterMm: traits.diameterMm ?? null,
    blossomEnd: fruit.blossomEnd,
    flags: flagsOf(fruit),
    presentation: fruit.presentation,
    usdaClass: fruit.usdaClass,
    colourCalibrated: fruit.colourCalibrated,
    conformity: fruit.conformity && { verdict: verdictOf(fruit.conformity), ...fruit.conformity },
    blossomAngle: fruit.shape.value ? round((fruit.pose.blossomAngle / DEGREE + 360) % 360, 1) : null,
    shapeClass: fruit.shape.value ? shapeClassOf(fruit.shape.value) : null,
    traits,
    unmeasured: { size: fruit.size.reason, colour: fruit.colour.reason, shape: fruit.shape.reason },
    descriptors: withDescriptors ? descriptorsOf(fruit, setup) : undefined,
  };
}

export function jsonOutput(withDescriptors: boolean): Output {
  return {
    header: '',
    photo: (photo, setup) =>
      `${JSON.stringify({ ...photo, fruits: photo.fruits.map((fruit) => fruitJson(fruit, setup, withDescriptors)) })}\n`,
    error: (file, error) => `${JSON.stringify({ file, error })}\n`,
  };
}

export function csvOutput(withDescriptors: boolean): Output {
  const columns = ['fruit', 'x', 'y', 'width', 'height', 'score', 'class', ...fruitColumns(withDescriptors)];
  const withoutFruit = (file: string, error = '') => csvLines([[file, ...columns.map(() => null), error]]);
  const row = (file: string, fruit: GradedFruit, number: number, setup: BenchSetup) => [
    ...[file, number, ...fruit.box.map((value) => round(value, 1)), round(fruit.score, 3), fruit.className ?? 'tomato'],
    ...[...fruitCells(fruit, setup, withDescriptors), null],
  ];
  return {
    header: csvLines([['file', ...columns, 'error']]),
    photo: ({ file, fruits }, setup) =>
      fruits.length ? csvLines(fruits.map((fruit, i) => row(file, fruit, i + 1, setup))) : withoutFruit(file),
    error: (file, { message }) => withoutFruit(file, message),
  };
}

function tableRow(fruit: GradedFruit, index: number): (string | number)[] {
  const end = fruit.blossomEnd;
  return [
    index + 1,
    fruit.ripeness ?? '–',
    fruit.colour.value?.hue.toFixed(0) ?? '–',
    fruit.size.value?.diameterMm.toFixed(1) ?? '–',
    end ? `${end.note} ${NOTE_NAMES[end.note]}` : '–',
    end?.score.toFixed(2) ?? '–',
    [
      ...(fruit.className && fruit.className !== fruit.ripeness ? [`Class: ${fruit.className}`] : []),
      ...(fruit.conformity ? [describeConformity(fruit.conformity)] : []),
      ...flagsOf(fruit).map((flag) => FLAG_ADVICE[flag]),
    ].join('. '),
  ];
}

const TABLE_HEADER = ['#', 'Ripeness', 'Hue °', 'Diameter mm', 'Blossom end', 'Score', 'Remarks'];

export const TABLE_OUTPUT: Output = {
  header: '',
  photo({ file, fruits }) {
    const table = fruits.length ? textTable([TABLE_HEADER, ...fruits.map(tableRow)], '  ') : '';
    return `${file}: ${fruits.length || 'no'} fruit\n${table}\n`;
  },
  error: (file, { message }) => `${file}: not graded. ${message}\n\n`,
};
