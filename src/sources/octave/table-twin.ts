// The twin of src/wasm/add-octave.ts, which explains the steps. It serves where WebAssembly is not allowed.
import { getWorkspace } from '../../workspace.js';

const { fround } = Math;

const SPLIT = 2 ** 20;

/** a + b · c, rounded as float32 rounds it. */
export function plus(a: number, b: number, c: number): number {
  return fround(a + fround(b * c));
}

export function placeAlong(...[count, own, other, byOwn, byOther, offset, first, middles, cells]: number[]): void {
  const { doubles, singles, integers } = getWorkspace();
  const found = integers.subarray(cells / 4, cells / 4 + count);
  for (let n = 0; n < count; n++) {
    const split = doubles[own / 8 + n] * byOwn + doubles[other / 8 + n] * byOther + offset + (SPLIT - first);
    singles[middles / 4 + n] = (split % 1) - 0.5;
    found[n] = Math.floor(split - SPLIT);
  }
  const [least, most] = [Math.min(...found), Math.max(...found)];
  integers.set([least, least, least, least, most, most, most, most], cells / 4 + count);
}

export function addOctave(...values: number[]): void {
  const [middlesX, cellsX, middlesZ, cellsZ, sums, slopesX, slopesZ, table] = values.slice(1).map((bytes) => bytes / 4);
  const [count, columns] = [values[0], values[9]];
  const [amplitude, fold, mean, damping, e1, e3, e5] = values.slice(10).map(fround);
  const { doubles, singles, integers } = getWorkspace();
  const ease = (u: number): number => fround(u * plus(e1, fround(u * u), plus(e3, fround(u * u), e5)));
  const rate = (u: number): number => plus(e1, fround(u * u), plus(3 * e3, fround(u * u), 5 * e5));
  const plane = (at: number, x: number, z: number): number =>
    plus(plus(singles[at], singles[at + 4], x), singles[at + 8], z);
  const blend = (at: number, p: number, q: number): number =>
    plus(plus(singles[at], singles[at + 2], q), plus(singles[at + 1], singles[at + 3], q), p);

  for (let n = 0; n < count; n++) {
    const cell = table + 12 * (integers[cellsX + n] + columns * integers[cellsZ + n]);
    const x = singles[middlesX + n];
    const z = singles[middlesZ + n];
    const p = ease(x);
    const q = ease(z);
    const k2 = plane(cell + 2, x, z);
    const k3 = plane(cell + 3, x, z);
    const byP = plus(plane(cell + 1, x, z), k3, q);
    const plain = plus(plus(plane(cell, x, z), k2, q), byP, p);
    let added = fround(fold === 0 ? amplitude * plain : fold * amplitude * fround(Math.abs(plain) - mean));

    if (damping > 0) {
      const gain = fold === 0 ? 1 : 2 * plain;
      const soFarX = singles[slopesX + n];
      const soFarZ = singles[slopesZ + n];
      added = fround(added / plus(1, damping, plus(fround(soFarX * soFarX), soFarZ, soFarZ)));
      singles[slopesX + n] = plus(soFarX, gain, plus(blend(cell + 4, p, q), rate(x), byP));
      singles[slopesZ + n] = plus(soFarZ, gain, plus(blend(cell + 8, p, q), rate(z), plus(k2, k3, p)));
    }
    doubles[sums / 2 + n] += added;
  }
}
