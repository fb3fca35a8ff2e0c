/** The tables of fruit and of lots, as CSV or as a workbook. */
import type { TFunction } from 'i18next';
import { type ExportRequest, remarksOf } from '@/contract/exports';
import { translatorFor } from '@/contract/locales/i18n';
import type { BenchSetup } from '@/core/grading/grade';
import { TRAIT_IDS, TRAITS, traitValues } from '@/core/grading/traits';
import { PRESENTATIONS } from '@/core/pose/pose';
import { judgeLot } from '../../services/judging';
import { getFruit } from '../../store/fruit';
import { setupOfFruit } from '../../store/setups';
import type { Store } from '../../store/store';
import { type Cell, DESCRIPTOR_COLUMNS, descriptorCells } from '../fruit-table';
import { type Column, FRUIT_COLUMNS, LOT_COLUMNS, LOT_NAME_COLUMNS, valuesByTrait, withExternal } from './columns';
import type { FruitRecord, LotRecord, Selection } from './selection';
import { BYTE_ORDER_MARK, excelWouldRewrite, type Table, writeCsv, writeCsvForExcel } from './table';
import { writeXlsx } from './xlsx';

interface Layout {
  columns: Pick<Column<never>, 'id' | 'label'>[];
  rowsOf(record: LotRecord): Cell[][];
}

function descriptorsOfAll(store: Store, fruits: FruitRecord[]): Cell[][] {
  const setups: Record<string, BenchSetup> = {};
  return fruits.map(({ id, capture }) => {
    const fruit = getFruit(store, id);
    setups[capture.id] ??= setupOfFruit(store, fruit);
    return descriptorCells(fruit, setups[capture.id]);
  });
}

function fruitLayout(selection: Selection, withDescriptors: boolean): Layout {
  const columns = withExternal(FRUIT_COLUMNS, selection.externalNames(), LOT_NAME_COLUMNS.length);
  return {
    columns: [...columns, ...(withDescriptors ? DESCRIPTOR_COLUMNS.map((id) => ({ id, label: () => id })) : [])],
    rowsOf({ lot, fruits }) {
      const rows = fruits.map((fruit) => {
        const row = { lot, fruit, traits: traitValues(fruit) };
        return columns.map(({ cell }) => cell(row));
      });
      return withDescriptors ? descriptorsOfAll(selection.store, fruits).map((more, i) => [...rows[i], ...more]) : rows;
    },
  };
}

/** Whole and cut fruit are never added up, so a lot with both has two rows. Its left-out fruit stand in the first. */
function lotLayout(selection: Selection): Layout {
  const columns = withExternal(LOT_COLUMNS, selection.externalNames(), LOT_NAME_COLUMNS.length);
  return {
    columns,
    rowsOf({ lot, fruits: all, leftOut }) {
      const present = PRESENTATIONS.filter((each) => all.some((fruit) => fruit.presentation === each));
      return (present.length ? present : PRESENTATIONS.slice(0, 1)).map((presentation, index) => {
        const fruits = all.filter((fruit) => fruit.presentation === presentation);
        const judgement = judgeLot(selection.store, { lotId: lot.id, presentation });
        const values = valuesByTrait(fruits.map(traitValues));
        const row = { lot, fruits, judgement, values, leftOut: index ? null : leftOut };
        return columns.map(({ cell }) => cell(row));
      });
    },
  };
}

/** The notes come after the data, by when all that they tell of has been counted. */
function* sheetsWith(data: Table, { summary, store }: Selection, t: TFunction): Generator<Table> {
  yield data;
  const notes = [t('exports.written', summary), t('exports.madeAt', { time: store.now() }), ...remarksOf(summary, t)];
  yield {
    name: t('exports.sheets.notes'),
    header: [t('exports.sheets.notes')],
    batches: [notes.map((note) => [note])],
  };
  const traits = TRAIT_IDS.map((id) => [
    t(`trait.${id}`),
    TRAITS[id].unit,
    id,
    TRAITS[id].ontology,
    t(`traitDefinition.${id}`),
  ]);
  const header = (['trait', 'unit', 'id', 'ontology', 'definition'] as const).map((name) =>
    t(`exports.legend.${name}`),
  );
  yield { name: t('exports.sheets.traits'), header, batches: [traits] };
}

export async function* spreadsheet(selection: Selection, request: ExportRequest): AsyncGenerator<string | Buffer> {
  const { kind, type, descriptors, language } = request;
  const t = translatorFor(language);
  const { columns, rowsOf } = kind === 'fruit' ? fruitLayout(selection, descriptors) : lotLayout(selection);
  const table = {
    name: t(kind === 'fruit' ? 'exports.sheets.fruit' : 'exports.sheets.lots'),
    header: columns.map(({ id, label }) => (type === 'csv' ? id : label(t))),
    batches: selection.map((record) => {
      if (type === 'csv' && excelWouldRewrite(record.lot.code)) selection.summary.numberLikeCodes++;
      return rowsOf(record);
    }),
  };
  if (type === 'xlsx') return yield* writeXlsx(sheetsWith(table, selection, t));
  if (type === 'excel-csv') return yield* writeCsvForExcel(table);
  yield BYTE_ORDER_MARK;
  yield* writeCsv(table);
}
