import type { ColourTraits } from '../colour/skin';
import { round } from '../numbers';
import type { ShapeTraits } from '../shape/shape-traits';
import type { Geometry, Grade, Observation } from './fruit';
import type { SizeTraits } from './size';

export type TraitId = keyof SizeTraits | keyof ColourTraits | keyof ShapeTraits | 'blossomScore' | 'weighedG';

export interface Trait {
  name: string;
  unit: string;
  decimals: number;
  definition: string;
  /** Given only where the Solanaceae Phenotype ontology's variable has the same formula and unit. */
  ontology?: string;
}

function trait(name: string, unit: string, decimals: number, definition: string, ontology?: string): Trait {
  return { name, unit, decimals, definition, ontology };
}

/** Drives every table, chart and export, and docs/traits.md. H is the length, W the width, A the area. */
export const TRAITS: Record<TraitId, Trait> = {
  blossomScore: trait('Blossom-end score', '', 2, 'From 1 (indented) through 3 (flat) to 5 (pointed)'),
  diameterMm: trait('Diameter', 'mm', 1, 'Greatest width at right angles to the stem-to-blossom axis'),
  lengthMm: trait('Length', 'mm', 1, 'Extent along the axis; missing for a fruit on its end'),
  volumeCm3: trait(
    'Volume, estimated',
    'cm³',
    1,
    'Of the outline turned about its axis; missing for a fruit on its end',
  ),
  massG: trait('Mass, estimated', 'g', 1, 'The volume at 1 g/cm³'),
  weighedG: trait('Mass, weighed', 'g', 2, 'A stable reading of a scale that the fruit lay alone on', 'SP:0000080'),
  areaMm2: trait('Area', 'mm²', 0, 'Area inside the outline'),
  perimeterMm: trait('Perimeter', 'mm', 1, 'Length of the outline'),
  hue: trait('Hue', '°', 1, 'Median CIELAB hue of the skin: about 35 for red, 115 for green, below 0 for purple'),
  chroma: trait('Chroma', '', 1, 'Median CIELAB chroma of the skin'),
  lightness: trait('L*', '', 1, 'Median CIELAB lightness of the skin, D65', 'SP:0000433'),
  a: trait('a*', '', 1, 'Median CIELAB a* of the skin, D65', 'SP:0000434'),
  b: trait('b*', '', 1, 'Median CIELAB b* of the skin, D65', 'SP:0000435'),
  uniformity: trait('Colour uniformity', '%', 0, 'Share of the visible skin within 8° of the median hue'),
  greenShare: trait('Green skin', '%', 0, 'Share of the visible skin with a hue of 105° or more'),
  yellowShare: trait('Yellow skin', '%', 0, 'Share with a hue from 75° to 105°'),
  pinkShare: trait('Pink skin', '%', 0, 'Share with a hue from 50° to 75°'),
  redShare: trait('Red skin', '%', 0, 'Share with a hue under 50°'),
  greenShoulder: trait('Green shoulder', '%', 0, 'Green share of the stem third less that of the blossom half; else 0'),
  shapeIndex: trait('Shape index', '', 3, 'H / W', 'SP:0000040'),
  midShapeIndex: trait('Mid shape index', '', 3, 'Length at W/2 over width at H/2', 'SP:0000046'),
  proximalBlockiness: trait('Proximal blockiness', '', 3, 'Width at 0.1 H over width at H/2', 'SP:0000138'),
  distalBlockiness: trait('Distal blockiness', '', 3, 'Width at 0.9 H over width at H/2', 'SP:0000144'),
  triangle: trait('Triangle', '', 3, 'Width at 0.1 H over width at 0.9 H', 'SP:0000148'),
  widestPosition: trait('Widest position', '', 2, 'Distance from the stem end to the widest stretch, over H'),
  proximalAngle: trait(
    'Proximal angle',
    '°',
    1,
    'Between lines fitted from 5 to 15% of the perimeter either side of the stem end',
  ),
  distalAngleMicro: trait(
    'Distal angle, micro',
    '°',
    1,
    'Between lines fitted from 1 to 3% of the perimeter either side of the blossom end; over 180 is indented',
  ),
  distalAngleMacro: trait('Distal angle, macro', '°', 1, 'The same, from 5 to 15%'),
  proximalIndentation: trait(
    'Proximal indentation',
    '',
    3,
    '10 × the area between the top quarter and its convex hull, over A',
  ),
  distalIndentation: trait(
    'Distal indentation',
    '',
    3,
    'The same for the bottom quarter; the hollows beside a beak count too',
  ),
  shoulderHeight: trait('Shoulder height', '', 3, 'Mean rise of the two shoulders above the stem end, over H'),
  tipHeight: trait(
    'Distal protrusion',
    '',
    3,
    'Rise of the apex beyond the ellipse fitted 0.15 to 0.4 W off the axis, over W',
  ),
  dimpleDepth: trait('Dimple depth', '', 3, 'Rise of the rim beyond the apex, over W'),
  verticalAsymmetry: trait(
    'Vertical asymmetry',
    '',
    3,
    'Mean distance of the midpoints of rows from the line at W/2, over W',
  ),
  horizontalAsymmetry: trait(
    'Horizontal asymmetry',
    '',
    3,
    'Mean distance of the midpoints of columns from the line at H/2, over H',
  ),
  obovoid: trait('Obovoid', '', 3, 'Excess area of the distal half over the proximal half, over A/2; else 0'),
  ovoid: trait('Ovoid', '', 3, 'Excess area of the proximal half over the distal half, over A/2; else 0'),
};

export const TRAIT_IDS = Object.keys(TRAITS) as TraitId[];

/** A trait that could not be measured is absent. */
export type TraitValues = Partial<Record<TraitId, number>>;

export function traitValues({
  size,
  colour,
  shape,
  blossomEnd,
  weighedG,
}: Observation & Geometry & Grade): TraitValues {
  // Spreading these into one object would take ten times as long, which shows in an export of a million fruit.
  const [ofShape, ofColour, ofSize, rest]: (TraitValues | undefined)[] = [
    shape.value,
    colour.value,
    size.value,
    { blossomScore: blossomEnd?.score, weighedG },
  ];
  const values: TraitValues = {};
  for (const id of TRAIT_IDS) {
    const value = ofShape?.[id] ?? ofColour?.[id] ?? ofSize?.[id] ?? rest?.[id];
    if (value !== undefined) values[id] = round(value, TRAITS[id].decimals);
  }
  return values;
}
