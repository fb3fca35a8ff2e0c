/** Breedbase's simple phenotype sheet, to be uploaded with timestamps on. It reads any column but `notes` as a trait. */
import { LycoError } from '@/contract/errors';
import { type ExportRequest, VARIABLE_IDS, type VariableId } from '@/contract/exports';
import { times } from '@/core/numbers';
import type { Cell } from '../fruit-table';
import type { FruitRecord, Selection } from './selection';
import { readingsOf, readVariables, unitName } from './variables';
import { writeXlsx } from './xlsx';

/** A cell holds 32,767 characters. Breedbase adds up the rows of a unit, so a large lot takes several. */
const FRUIT_PER_ROW = 800;

function rowOf(fruits: FruitRecord[], named: VariableId[], simulated: boolean): Cell[] {
  const cells = new Map(named.map((id) => [id, [] as string[]]));
  const cautions = new Set(simulated ? ['simulated fruit'] : []);
  for (const fruit of fruits) {
    const time = `${fruit.capture.takenAt.slice(0, 19).replace('T', ' ')}+0000`;
    for (const { variable, value, caution } of readingsOf(fruit)) {
      cells.get(variable)?.push(`${value},${time}`);
      if (caution && cells.has(variable)) cautions.add(caution);
    }
  }
  // With timestamps on, a comma in the notes would be read as the start of one.
  const notes = cautions.size ? `Lyco: ${[...cautions].join('; ')}` : null;
  return [...[...cells.values()].map((values) => values.join('|')), notes];
}

export function breedbaseSheet(selection: Selection, { presentation }: ExportRequest): AsyncIterable<Buffer> {
  const variables = readVariables(selection.store);
  const named = VARIABLE_IDS.filter((id) => variables[id].name);
  if (!named.length) throw new LycoError('bad-input', 'No trait has a variable’s name, and Breedbase takes no others.');
  const batches = selection.map(
    ({ lot, fruits }) =>
      times(Math.ceil(fruits.length / FRUIT_PER_ROW), (i) => [
        unitName(lot),
        ...rowOf(fruits.slice(i * FRUIT_PER_ROW, (i + 1) * FRUIT_PER_ROW), named, lot.simulated),
      ]),
    presentation,
  );
  const header = ['observationunit_name', ...named.map((id) => variables[id].name), 'notes'];
  return writeXlsx([{ name: 'Phenotypes', header, batches }]);
}
