import { type Cell, csvLines } from '../fruit-table';

export interface Table {
  name: string;
  header: string[];
  /** Rows come in batches, a lot at a time. */
  batches: Iterable<Cell[][]>;
}

/** Without it Excel reads UTF-8 in the computer's own code page. */
export const BYTE_ORDER_MARK = '\uFEFF';

const MONTH = '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
const NUMBER_OR_DATE = new RegExp(`^([\\d(.][\\d .,:/()%e+-]*|(\\d+[ /-]?)?${MONTH}[ /-]?\\d*)$`, 'i');

/** Such as 00123, 1E5, 3-4 and MAR1, which Excel rewrites when it opens a CSV file, quoted or not. */
export function excelWouldRewrite(text: string): boolean {
  return /\d/.test(text) && NUMBER_OR_DATE.test(text);
}

export function* writeCsv({ header, batches }: Table): Generator<string> {
  yield csvLines([header]);
  for (const rows of batches) yield csvLines(rows);
}

/** All that starts like a formula, but for a constant such as `="00123"`, which can do nothing. */
const FORMULA_BUT_CONSTANT = /^(?!="[\w .,:/()%+-]*"$)[=+\-@\t\r]/;

/** That constant is the one spelling of an id that Excel keeps as text. */
export function* writeCsvForExcel({ header, batches }: Table): Generator<string> {
  const guard = (cell: Cell) => (typeof cell === 'string' && excelWouldRewrite(cell) ? `="${cell}"` : cell);
  yield BYTE_ORDER_MARK + csvLines([header]);
  for (const rows of batches)
    yield csvLines(
      rows.map((row) => row.map(guard)),
      FORMULA_BUT_CONSTANT,
    );
}
