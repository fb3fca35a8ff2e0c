import type { Lot } from '@/contract/lots';
import { capturesOfLot } from '../store/captures';
import { fruitOfCapture } from '../store/fruit';
import { setupOfFruit } from '../store/setups';
import type { Store } from '../store/store';
import { csvLines, fruitCells, fruitColumns } from './fruit-table';

/** Without it Excel reads UTF-8 in the computer's own code page. */
const BYTE_ORDER_MARK = '\uFEFF';
const LEADING_COLUMNS = [
  'lot',
  'variety',
  'simulated',
  'takenAt',
  'source',
  'calibrationId',
  'fruitId',
  'fruit',
  'givenNote',
];

/** One row a fruit, a capture at a time. */
export function* lotCsv(store: Store, lot: Lot, withDescriptors: boolean): Generator<string> {
  yield BYTE_ORDER_MARK + csvLines([[...LEADING_COLUMNS, ...fruitColumns(withDescriptors)]]);
  for (const { id, takenAt, sourceName, calibrationId } of capturesOfLot(store, lot.id)) {
    const ofCapture = [lot.code, lot.variety, String(lot.simulated), takenAt, sourceName, calibrationId];
    const fruits = fruitOfCapture(store, id);
    const setup = setupOfFruit(store, fruits[0]);
    yield csvLines(
      fruits.map((fruit) => [
        ...ofCapture,
        fruit.id,
        fruit.position,
        fruit.givenNote,
        ...fruitCells(fruit, setup, withDescriptors),
      ]),
    );
  }
}
