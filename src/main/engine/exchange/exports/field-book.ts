import { format } from 'date-fns/format';
import { type ExportRequest, VARIABLE_IDS, type VariableId } from '@/contract/exports';
import { RIPENESS, USDA_CLASSES } from '@/core/colour/ripeness';
import { TRAITS, type TraitId } from '@/core/grading/traits';
import { NOTES } from '@/core/shape/notes';
import type { LotHead } from '../../store/lots';
import type { Cell } from '../fruit-table';
import { type Column, FIGURE_COLUMNS, LOT_NAME_COLUMNS, valuesByTrait, withExternal } from './columns';
import type { Selection } from './selection';
import { writeCsv } from './table';
import { readingsOf, readVariables, skinTraitValues, unitName } from './variables';

const TIMESTAMP = 'yyyy-MM-dd HH:mm:ss.SSSxxx';

/** The imported field's own columns come first, since Field Book and Breedbase find a plot by them. */
function withField<Row extends { lot: LotHead }>(selection: Selection, more: Column<Row>[]): Column<Row>[] {
  return withExternal<Row>([...LOT_NAME_COLUMNS, ...more], selection.externalNames(), 0);
}

const OBSERVED = ['trait', 'value', 'timestamp', 'person', 'location', 'number'];
const ATTACHED = ['attached_photo', 'attached_video', 'attached_audio'];
const DATABASE_HEADINGS = [...OBSERVED, ...ATTACHED, 'device_name', 'lyco_fruit_id', 'lyco_caution'];

/** Field Book's database layout: a row for each value. `number` counts the fruit of a plot, across its lots. */
export function fieldBookDatabase(selection: Selection, { presentation }: ExportRequest): Iterable<string> {
  const variables = readVariables(selection.store);
  const columns = withField(
    selection,
    DATABASE_HEADINGS.map((id) => ({ id, label: () => id, cell: () => null })),
  );
  const idColumns = columns.slice(0, -DATABASE_HEADINGS.length);
  const counts = new Map<string, number>();
  const lots = selection.map((record) => record, presentation);
  function* batches(): Generator<Cell[][]> {
    for (const { lot, fruits } of lots) {
      const [ids, unit] = [idColumns.map(({ cell }) => cell({ lot })), unitName(lot)];
      for (const fruit of fruits) {
        const { takenAt, operator, sourceName } = fruit.capture;
        const number = (counts.get(unit) ?? 0) + 1;
        counts.set(unit, number);
        const ofFruit = [format(takenAt, TIMESTAMP), operator, null, number, null, null, null, sourceName, fruit.id];
        yield readingsOf(fruit).map(({ variable, value, caution }) => [
          ...ids,
          variables[variable].name || variable,
          value,
          ...ofFruit,
          caution,
        ]);
      }
    }
  }
  return writeCsv({ name: '', header: columns.map(({ id }) => id), batches: batches() });
}

/** A field that Field Book can import. It would keep only the first of repeated values, so each trait has n and a mean. */
export function fieldBookTable(selection: Selection, { presentation }: ExportRequest): Iterable<string> {
  const columns = withField(selection, FIGURE_COLUMNS);
  const batches = selection.map(({ lot, fruits }) => {
    const row = { lot, fruits, values: valuesByTrait(fruits.map(skinTraitValues)) };
    return [columns.map(({ cell }) => cell(row))];
  }, presentation);
  return writeCsv({ name: '', header: columns.map(({ id }) => id.replace(/[/?<>*|"]/g, '_')), batches });
}

const CATEGORIES: Partial<Record<VariableId, readonly Cell[]>> = {
  ripeness: RIPENESS,
  usdaClass: USDA_CLASSES,
  note: NOTES,
};
const TRAIT_FILE = 'trait,format,defaultValue,minimum,maximum,details,categories,isVisible,realPosition'.split(',');

export function fieldBookTraits({ store }: Selection): Iterable<string> {
  const variables = readVariables(store);
  const rows = VARIABLE_IDS.map((id, index) => {
    const categories = CATEGORIES[id]?.join('/');
    const details = categories
      ? ''
      : [TRAITS[id as TraitId].name, TRAITS[id as TraitId].unit].filter(Boolean).join(', ');
    return [
      variables[id].name || id,
      categories ? 'categorical' : 'numeric',
      '',
      '',
      '',
      details,
      categories,
      'true',
      index + 1,
    ];
  });
  return writeCsv({ name: '', header: TRAIT_FILE, batches: [rows] });
}
