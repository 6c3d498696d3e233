// Makes a lattice repeat. shaders/noise/wrap.wgsl is the GPU's twin.
import type { NoiseLattice } from './lattice.js';

/**
 * The two steps after which a lattice repeats, in whole cells, as the columns of a matrix that is given row by row. They
 * are slanted where the pattern is turned. The determinant is positive.
 */
export type Repeat = readonly [number, number, number, number];

/** The longest row of a Repeat. Each entry then fits 16 bits, and twice the determinant fits 31. */
export const LONGEST_REPEAT = 32_000;

/** Writes the x and z of the cell that is nearest the origin, among those that repeat this one. */
export function wrapCell(repeat: Repeat, x: number, z: number, dst: Float64Array): void {
  const area = repeat[0] * repeat[3] - repeat[1] * repeat[2];
  // Far out, the products round. The second time they are small, and exact.
  for (let round = 0; round < 2; round++) {
    const first = Math.round((repeat[3] * x - repeat[1] * z) / area);
    const second = Math.round((repeat[0] * z - repeat[2] * x) / area);
    if (first === 0 && second === 0) break;
    x -= repeat[0] * first + repeat[1] * second;
    z -= repeat[2] * first + repeat[3] * second;
  }
  dst[0] = x;
  dst[1] = z;
}

const cell = new Float64Array(2);

/** The lattice, made to repeat. It keeps its own points around the origin. */
export function wrappedLattice(lattice: NoiseLattice, repeat: Repeat | undefined): NoiseLattice {
  if (!repeat) return lattice;
  return {
    key: lattice.key,
    corner(x, y, z, dst, at) {
      wrapCell(repeat, x, z, cell);
      lattice.corner(cell[0] | 0, y, cell[1] | 0, dst, at);
    },
  };
}

/** Two words for a shader, a row in each. They are 0 for a lattice that does not repeat. */
export function repeatWords([a, b, c, d]: Repeat = [0, 0, 0, 0]): number[] {
  return [(a << 16) | (b & 0xffff), (c << 16) | (d & 0xffff)];
}
