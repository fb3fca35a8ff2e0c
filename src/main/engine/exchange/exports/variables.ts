/** How Lyco's lots and traits are named in breeding databases. */
import { LycoError } from '@/contract/errors';
import { VARIABLE_IDS, type VariableId, type Variables } from '@/contract/exports';
import { TRAIT_IDS, TRAITS, type TraitId, type TraitValues, traitValues } from '@/core/grading/traits';
import type { LotHead } from '../../store/lots';
import type { Store } from '../../store/store';
import { readPreference, writePreference } from '../preferences';
import { type FruitRecord, isUncalibrated, isUntaught, noteOf } from './selection';

/** As the Solanaceae Phenotype ontology spells them. Breedbase wants the name as well as the id. */
const ONTOLOGY_NAMES: Partial<Record<TraitId, string>> = {
  weighedG: 'fruit mass',
  lightness: "epicarp Lab-scale 'L' value",
  a: "epicarp Lab-scale 'a' value",
  b: "epicarp Lab-scale 'b' value",
  shapeIndex: 'fruit shape index external 1',
  midShapeIndex: 'fruit shape index external 2',
  proximalBlockiness: 'proximal fruit end blockiness 10%',
  distalBlockiness: 'distal fruit end blockiness 10%',
  triangle: 'fruit shape triangle 10%',
};

export function readVariables(store: Store): Variables {
  const unnamed = VARIABLE_IDS.map((id) => [id, { name: '', dbId: '' }]);
  const known = TRAIT_IDS.filter((id) => ONTOLOGY_NAMES[id]).map((id) => [
    id,
    { name: `${ONTOLOGY_NAMES[id]}|${TRAITS[id].ontology}`, dbId: '' },
  ]);
  return { ...Object.fromEntries([...unnamed, ...known]), ...readPreference(store, 'variables') };
}

export function saveVariables(store: Store, changes: Partial<Variables>): Variables {
  const all = { ...readVariables(store), ...changes };
  const names = VARIABLE_IDS.flatMap((id) => all[id].name || id);
  for (const used of [names, VARIABLE_IDS.flatMap((id) => all[id].dbId || [])]) {
    const twice = used.find((name, index) => used.indexOf(name) < index);
    if (twice) throw new LycoError('bad-input', `Two traits cannot both be exported as ${twice}.`);
  }
  writePreference(store, 'variables', { ...readPreference(store, 'variables'), ...changes });
  return all;
}

/** Headings differ in case and punctuation from tool to tool: observationUnitName, observationunit_name. */
export function plainHeading(heading: string): string {
  return heading
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** The first of these imported columns that the lot has. */
export function externalId(lot: LotHead, ...headings: string[]): string | undefined {
  const ids = new Map(Object.entries(lot.externalIds).map(([name, id]) => [plainHeading(name), id]));
  return headings.map((heading) => ids.get(plainHeading(heading))).find(Boolean);
}

export function unitName(lot: LotHead): string {
  return externalId(lot, 'observationUnitName', 'plant_name', 'subplot_name', 'plot_name', 'plot_id') ?? lot.code;
}

/** A cut half shows flesh, and these variables are of skin. */
export function skinTraitValues(fruit: FruitRecord): TraitValues {
  return traitValues(fruit.presentation === 'cut' ? { ...fruit, colour: { reason: 'no-skin' } } : fruit);
}

export interface Reading {
  variable: VariableId;
  value: string | number;
  caution?: 'colour uncalibrated' | 'shape forest untaught';
}

function cautionOf(fruit: FruitRecord, variable: VariableId): Reading['caution'] {
  const isOfForest = variable === 'blossomScore' || (variable === 'note' && !fruit.givenNote);
  if (isOfForest) return isUntaught(fruit) ? 'shape forest untaught' : undefined;
  const isColour =
    (variable === 'ripeness' && !fruit.givenRipeness) ||
    variable === 'usdaClass' ||
    variable in (fruit.colour.value ?? {});
  return isColour && isUncalibrated(fruit) ? 'colour uncalibrated' : undefined;
}

/** What could not be measured has no reading. */
export function readingsOf(fruit: FruitRecord): Reading[] {
  const { ripeness, usdaClass } = fruit;
  const values = {
    ...(fruit.presentation === 'whole' && { ripeness, usdaClass }),
    note: noteOf(fruit),
    ...skinTraitValues(fruit),
  };
  const readings: Reading[] = [];
  for (const variable of VARIABLE_IDS) {
    const value = values[variable];
    if (value !== undefined && value !== null) readings.push({ variable, value, caution: cautionOf(fruit, variable) });
  }
  return readings;
}
