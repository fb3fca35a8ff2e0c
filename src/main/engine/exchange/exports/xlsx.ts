/** A workbook written as it is read (ECMA-376). The libraries that are kept up hold every cell in memory. */
import type { Cell } from '../fruit-table';
import { writeZip, type ZipEntry } from '../write-zip';
import type { Table } from './table';

const EXCEL_ROWS = 1_048_576;
const XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATION = `${SCHEMAS}/officeDocument/2006/relationships`;
const CONTENT = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const [BOLD, TEXT] = [1, 2];

const style = (font: number, format: number) =>
  `<xf numFmtId="${format}" fontId="${font}" fillId="0" borderId="0" xfId="0" applyFont="1" applyNumberFormat="1"/>`;
const font = (weight: string) => `<font>${weight}<sz val="11"/><name val="Calibri"/></font>`;
const fill = (pattern: string) => `<fill><patternFill patternType="${pattern}"/></fill>`;
/** Format 49 is Text, under which a cell stays text even after someone edits it. */
const STYLES = `${XML}<styleSheet ${MAIN}><fonts count="2">${font('')}${font('<b/>')}</fonts>
<fills count="2">${fill('none')}${fill('gray125')}</fills><borders count="1"><border/></borders>
<cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="3">${style(0, 0)}${style(1, 49)}${style(0, 49)}</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\n': '&#10;' };
/** XML cannot hold control characters. Excel spells them _x001F_, so text that looks like that is escaped too. */
const UNSAFE = /[&<>"\p{Cc}\uFFFE\uFFFF]|_(?=x[\da-fA-F]{4}_)/gu;

function escaped(text: string): string {
  return text.replace(UNSAFE, (c) => ENTITIES[c] ?? `_x${c.charCodeAt(0).toString(16).padStart(4, '0')}_`);
}

function columnName(index: number): string {
  return (index >= 26 ? columnName(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}

function rowXml(cells: Cell[], row: number, columns: string[], textStyle = TEXT): string {
  let xml = `<row r="${row}">`;
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    if (typeof cell === 'number') xml += `<c r="${columns[i]}${row}"><v>${cell}</v></c>`;
    else if (cell) {
      const space = cell.trim() === cell ? '' : ' xml:space="preserve"';
      xml += `<c r="${columns[i]}${row}" s="${textStyle}" t="inlineStr"><is><t${space}>${escaped(cell)}</t></is></c>`;
    }
  }
  return `${xml}</row>`;
}

/** In characters, of which a Chinese one takes two. */
function widthOf(cell: Cell): number {
  return Math.min(60, String(cell ?? '').replace(/[^ -\u2e7f]/g, '  ').length + 3);
}

function sheetStart(header: string[], columns: string[], sample: Cell[][]): string {
  const widths = header.map((name, i) => {
    const width = Math.max(10, widthOf(name), ...sample.slice(0, 50).map((row) => widthOf(row[i])));
    return `<col min="${i + 1}" max="${i + 1}" width="${width}" customWidth="1"/>`;
  });
  const frozen = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
  const views = `<sheetViews><sheetView workbookViewId="0">${frozen}</sheetView></sheetViews>`;
  return `${XML}<worksheet ${MAIN}>${views}<cols>${widths.join('')}</cols><sheetData>${rowXml(header, 1, columns, BOLD)}`;
}

/** A table that is too long for one sheet goes on in the next. Each must be read before the next is asked for. */
function* sheetsOf({ header, batches }: Table, rowsPerSheet: number): Generator<Iterable<string>> {
  const columns = header.map((_, index) => columnName(index));
  const source = batches[Symbol.iterator]();
  const nextRows = (): Cell[][] => {
    for (let batch = source.next(); !batch.done; batch = source.next()) if (batch.value.length) return batch.value;
    return [];
  };
  let waiting = nextRows();
  function* sheet(): Generator<string> {
    yield sheetStart(header, columns, waiting);
    for (let row = 1; waiting.length && row < rowsPerSheet; ) {
      const rows = waiting.slice(0, rowsPerSheet - row);
      yield rows.map((cells) => rowXml(cells, ++row, columns)).join('');
      waiting = rows.length < waiting.length ? waiting.slice(rows.length) : nextRows();
    }
    yield '</sheetData></worksheet>';
  }
  do yield sheet();
  while (waiting.length);
}

function relationships(targets: [type: string, target: string][]): string {
  const all = targets.map(
    ([type, to], i) => `<Relationship Id="rId${i + 1}" Type="${RELATION}/${type}" Target="${to}"/>`,
  );
  return `${XML}<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${all.join('')}</Relationships>`;
}

function workbookParts(names: string[]): Record<string, string> {
  const files = names.map((_, i) => `worksheets/sheet${i + 1}.xml`);
  const sheets = names.map((name, i) => `<sheet name="${escaped(name)}" sheetId="${i + 1}" r:id="rId${i + 1}"/>`);
  const typed = (file: string, type: string) =>
    `<Override PartName="/xl/${file}" ContentType="${CONTENT}.${type}+xml"/>`;
  return {
    'xl/workbook.xml': `${XML}<workbook ${MAIN} xmlns:r="${RELATION}"><sheets>${sheets.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships([
      ...files.map((file): [string, string] => ['worksheet', file]),
      ['styles', 'styles.xml'],
    ]),
    'xl/styles.xml': STYLES,
    '_rels/.rels': relationships([['officeDocument', 'xl/workbook.xml']]),
    '[Content_Types].xml': `${XML}<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
${typed('workbook.xml', 'sheet.main')}${typed('styles.xml', 'styles')}
${files.map((file) => typed(file, 'worksheet')).join('')}</Types>`,
  };
}

function* entriesOf(tables: Iterable<Table>, rowsPerSheet: number): Generator<ZipEntry> {
  const names: string[] = [];
  for (const table of tables) {
    let part = 0;
    for (const content of sheetsOf(table, rowsPerSheet)) {
      names.push(++part > 1 ? `${table.name} ${part}` : table.name);
      yield { name: `xl/worksheets/sheet${names.length}.xml`, content };
    }
  }
  for (const [name, xml] of Object.entries(workbookParts(names))) yield { name, content: [xml] };
}

export function writeXlsx(tables: Iterable<Table>, rowsPerSheet = EXCEL_ROWS): AsyncIterable<Buffer> {
  return writeZip(entriesOf(tables, rowsPerSheet));
}
