// The twin of src/wasm/add-octave.ts, which explains the steps. It serves where WebAssembly is not allowed.
import { getWorkspace } from '../../workspace.js';

const { fround } = Math;

const SPLIT = 2 ** 20;

function plus(a: number, b: number, c: number): number {
  return fround(a + fround(b * c));
}

function lerp(from: number, to: number, weight: number): number {
  return plus(from, fround(to - from), weight);
}

export function addOctave(...values: number[]): void {
  const [count, xs, zs, sums, slopesX, slopesZ, table, columns] = values;
  const [xByX, xByZ, offsetX, firstX, zByX, zByZ, offsetZ, firstZ] = values.slice(8);
  const [amplitude, fold, mean, damping, cubic] = values.slice(16).map(fround);
  const [e1, e3, e5, r1, r2] = cubic ? [1.5, -2, 0, 6, 0] : [1.875, -5, 6, 0, 30];
  const { doubles, singles } = getWorkspace();
  const fractionOf = (split: number): number => Math.floor((split % 1) * 2 ** 24) / 2 ** 24;
  const ease = (middle: number): number => {
    const squared = fround(middle * middle);
    return plus(0.5, middle, plus(e1, squared, plus(e3, squared, e5)));
  };
  const rate = (bump: number): number => fround(bump * fround(fround(r2 * bump) - r1));
  const plane = (at: number, x: number, z: number): number =>
    plus(plus(singles[at], singles[at + 1], x), singles[at + 2], z);

  for (let n = 0; n < count; n++) {
    const x = doubles[xs / 8 + n];
    const z = doubles[zs / 8 + n];
    const u = x * xByX + z * xByZ + offsetX + (SPLIT - firstX);
    const w = x * zByX + z * zByZ + offsetZ + (SPLIT - firstZ);
    const fx = fractionOf(u);
    const fz = fractionOf(w);
    const ex = ease(fx - 0.5);
    const ez = ease(fz - 0.5);
    const top = table / 4 + 4 * (Math.floor(u - SPLIT) + Math.floor(w - SPLIT) * columns);
    const bottom = top + 4 * columns;
    const a = plane(top, fx, fz);
    const b = plane(top + 4, fx - 1, fz);
    const c = plane(bottom, fx, fz - 1);
    const d = plane(bottom + 4, fx - 1, fz - 1);
    const near = lerp(a, b, ex);
    const beyond = lerp(c, d, ex);
    const plain = lerp(near, beyond, ez);
    let added = fround(fold === 0 ? amplitude * plain : fold * amplitude * fround(Math.abs(plain) - mean));

    if (damping > 0) {
      const own = (part: number): number =>
        lerp(
          lerp(singles[top + part], singles[top + 4 + part], ex),
          lerp(singles[bottom + part], singles[bottom + 4 + part], ex),
          ez,
        );
      const alongX = plus(own(1), rate(fround(fx * (fx - 1))), lerp(fround(b - a), fround(d - c), ez));
      const alongZ = plus(own(2), rate(fround(fz * (fz - 1))), fround(beyond - near));
      const gain = fold === 0 ? 1 : 2 * plain;
      const soFarX = singles[slopesX / 4 + n];
      const soFarZ = singles[slopesZ / 4 + n];
      added = fround(added / plus(1, damping, plus(fround(soFarX * soFarX), soFarZ, soFarZ)));
      singles[slopesX / 4 + n] = plus(soFarX, gain, alongX);
      singles[slopesZ / 4 + n] = plus(soFarZ, gain, alongZ);
    }
    doubles[sums / 8 + n] += added;
  }
}
