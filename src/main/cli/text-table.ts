/** Columns padded to one width, numbers to the right. The first row is the header. */
export function textTable(rows: readonly (readonly (string | number)[])[], indent = ''): string {
  const cells = rows.map((row) => row.map(String));
  const columns = cells[0].map((_, column) => ({
    width: cells.reduce((widest, row) => Math.max(widest, row[column].length), 0),
    isNumeric: cells.slice(1).every((row) => /^([-\d.e%]+|–)$/.test(row[column])),
  }));
  const pad = (cell: string, i: number) =>
    columns[i].isNumeric ? cell.padStart(columns[i].width) : cell.padEnd(columns[i].width);
  return cells.map((row) => `${indent}${row.map(pad).join('  ').trimEnd()}\n`).join('');
}
