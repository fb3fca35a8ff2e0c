import type { StoredFruit } from '@/contract/lots';
import { bounds, type Outline } from '@/core/geometry/outline';
import type { Geometry, GradedFruit, Observation } from '@/core/grading/fruit';
import { round, times } from '@/core/numbers';

export type FruitRow = Pick<
  StoredFruit,
  | 'id'
  | 'captureId'
  | 'position'
  | 'presentation'
  | 'score'
  | 'ripeness'
  | 'usdaClass'
  | 'givenNote'
  | 'givenRipeness'
  | 'defect'
  | 'leftOut'
> & {
  measurements: string;
  outline: Buffer;
  blossomEnd: string | null;
  conformity: string | null;
};

export const FRUIT_COLUMNS = `
  fruit.id, capture_id AS captureId, position, presentation, score, measurements, ripeness, given_note AS givenNote,
  given_ripeness AS givenRipeness, usda_class AS usdaClass, conformity, defect, left_out AS leftOut,
  iif(note IS NULL, NULL, json_object('note', note, 'score', blossom_score, 'confidence', confidence)) AS blossomEnd,
  (SELECT outline FROM fruit_pictures WHERE fruit_id = fruit.id) AS outline`;

export function packOutline(outline: Outline): Uint8Array {
  return new Uint8Array(Float32Array.from(outline.flat()).buffer);
}

function unpackOutline(bytes: Buffer): Outline {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const at = (index: number) => Math.round(view.getFloat32(index * 4, true) * 1000) / 1000;
  return times(bytes.length / 8, (i) => [at(2 * i), at(2 * i + 1)]);
}

const MEASUREMENTS = [
  'pose',
  'cutOff',
  'covered',
  'contacts',
  'scaleAlarm',
  'colourCalibrated',
  'views',
  'weighedG',
  'size',
  'colour',
  'shape',
];

export function packMeasurements(fruit: GradedFruit): string {
  const shorten = (_key: string, value: unknown) => (typeof value === 'number' ? round(value, 5) : value);
  return JSON.stringify(Object.fromEntries(MEASUREMENTS.map((key) => [key, Reflect.get(fruit, key)])), shorten);
}

export function fruitOfRow({ measurements, blossomEnd, conformity, ...row }: FruitRow): StoredFruit {
  const measured: Omit<Observation, 'presentation'> & Geometry = JSON.parse(measurements);
  const outline = unpackOutline(row.outline);
  return {
    ...row,
    ...measured,
    outline,
    box: bounds(outline),
    blossomEnd: JSON.parse(blossomEnd ?? 'null'),
    conformity: JSON.parse(conformity ?? 'null'),
  };
}
