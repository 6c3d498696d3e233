import { readFileSync } from 'node:fs';
import { expect } from 'vitest';

export function referenceFile(name) {
  return JSON.parse(readFileSync(new URL(`../reference/${name}.json`, import.meta.url), 'utf8'));
}

/** The cases of one operation in a reference file. */
export function casesOf(name, op) {
  const cases = referenceFile(name).cases.filter((each) => each.op === op);
  if (cases.length === 0) throw new Error(`${name}.json has no case of ${op}.`);
  return cases;
}

/** The largest difference between two lists of the same length. A NaN in either gives NaN, which fails any bound. */
export function largestDifference(a, b) {
  expect(a.length).toBe(b.length);
  let largest = 0;
  for (let index = 0; index < a.length; index++) largest = Math.max(largest, Math.abs(a[index] - b[index]));
  return largest;
}

export function triples(flat) {
  return Array.from({ length: flat.length / 3 }, (_, index) => Array.from(flat.slice(3 * index, 3 * index + 3)));
}

export function mean(values) {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function correlation(a, b) {
  const [meanA, meanB] = [mean(a), mean(b)];
  const covariance = (x, meanX, y, meanY) =>
    mean(Array.from(x, (value, index) => (value - meanX) * (y[index] - meanY)));
  return covariance(a, meanA, b, meanB) / Math.sqrt(covariance(a, meanA, a, meanA) * covariance(b, meanB, b, meanB));
}

/** The part of a row-major array that a window covers. */
export function cropped(values, columns, window, width = 1) {
  return Array.from({ length: window.rows }, (_, row) => {
    const start = (window.row + row) * columns + window.column;
    return Array.from(values.slice(start * width, (start + window.columns) * width));
  }).flat();
}
