/** Chinese and Japanese characters take two cells of a terminal. */
const widthOf = (text: string) => text.length + (text.match(/[\u2e80-\ud7a3\uff01-\uff60]/g)?.length ?? 0);

/** Columns padded to one width, numbers to the right. The first row is the header. */
export function textTable(rows: readonly (readonly (string | number)[])[], indent = ''): string {
  const cells = rows.map((row) => row.map(String));
  const columns = cells[0].map((_, column) => ({
    width: cells.reduce((widest, row) => Math.max(widest, widthOf(row[column])), 0),
    isNumeric: cells.slice(1).every((row) => /^([-\d.e%]+|–)$/.test(row[column])),
  }));
  const pad = (cell: string, i: number) => {
    const gap = ' '.repeat(columns[i].width - widthOf(cell));
    return columns[i].isNumeric ? gap + cell : cell + gap;
  };
  return cells.map((row) => `${indent}${row.map(pad).join('  ').trimEnd()}\n`).join('');
}
