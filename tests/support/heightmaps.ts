import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SAMPLES = process.env.TERRAWAVE_DEMS ?? fileURLToPath(new URL('../../../shared/dems', import.meta.url));

/** The path of a public height map. The test is skipped where they are absent. */
export function sampleDem(name, skip) {
  if (!existsSync(SAMPLES)) skip('The public sample height maps are absent. Name their folder in TERRAWAVE_DEMS.');
  return join(SAMPLES, name);
}

/** A hill on a slope, from about 1000 to 1700, with no symmetry. */
export const hillAt = (column, row) =>
  Math.fround(1000 + 3 * column + 5 * row + 400 * Math.exp(-((column - 20) ** 2 + (row - 12) ** 2) / 60));

export function tabulate(columns, rows, at, Type = Float32Array) {
  return Type.from({ length: columns * rows }, (_, index) => at(index % columns, Math.floor(index / columns)));
}

/** An ESRI ASCII grid, with cells of 30 unless the header says otherwise. */
export function ascOf(columns, rows, at = hillAt, header = {}) {
  const keys = { ncols: columns, nrows: rows, xllcorner: 282000, yllcorner: 4866000, cellsize: 30, ...header };
  const lines = Array.from({ length: rows }, (_, row) => Array.from({ length: columns }, (_, each) => at(each, row)));
  const given = Object.entries(keys).filter(([, value]) => value !== undefined);
  return Buffer.from([...given, ...lines].map((line) => `${line.join(' ')}\n`).join(''));
}
