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
const NUMBER_OR_DATE = new RegExp(`^([\\d(.][\\d\\s.,:/()%e+-]*|(\\d+[ /-]?)?${MONTH}[ /-]?\\d*)$`, 'i');

/** Such as 00123, 1E5, 3-4 and MAR1, which Excel rewrites when it opens a CSV file, quoted or not. */
export function excelWouldRewrite(text: string): boolean {
  return /\d/.test(text) && NUMBER_OR_DATE.test(text);
}

export function* writeCsv({ header, batches }: Table): Generator<string> {
  yield csvLines([header]);
  for (const rows of batches) yield csvLines(rows);
}

/** `="00123"` is the one spelling that Excel keeps as text. Such text holds no quote, so it cannot become more. */
export function* writeCsvForExcel({ header, batches }: Table): Generator<string> {
  const guard = (cell: Cell) => (typeof cell === 'string' && excelWouldRewrite(cell) ? new Verbatim(cell) : cell);
  yield BYTE_ORDER_MARK + csvLines([header]);
  for (const rows of batches) yield csvLines(rows.map((row) => row.map(guard)));
}

/** Not a string, so that the guard against formulas lets it through. */
class Verbatim {
  constructor(private readonly text: string) {}

  toString(): string {
    return `="${this.text}"`;
  }
}
