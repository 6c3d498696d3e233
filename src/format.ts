// Numbers and tables as people read them.

/** To this many significant digits. */
export function rounded(value: number, digits = 3): number {
  return Number(value.toPrecision(digits));
}

export function formatFigure(value: number, digits = 3): string {
  return String(rounded(value, digits));
}

/** Rows in aligned columns. */
export function formatTable(rows: readonly (readonly string[])[]): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join('   ')
        .trimEnd(),
    )
    .join('\n');
}

/** With commas between its thousands. */
export function formatCount(count: number): string {
  return count.toLocaleString('en');
}
