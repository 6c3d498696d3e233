import { cubicEase, cubicEaseSlope, permute, type NoiseLattice, type Noise } from './lattice.js';
import { NumpyRandom } from './numpy-random.js';

/** All octaves of a layer share one permutation, and shuffling it is slow, so the last one is kept. */
let latest: { seed: number; lattice: NoiseLattice } | undefined;

function shuffledLattice(seed: number): NoiseLattice {
  const table = Uint8Array.from(new NumpyRandom(seed).permutation(256));
  const values = Float64Array.from(table, (entry) => (2 * entry) / 255 - 1);
  return {
    key: table,
    corner(x, y, z, dst, at) {
      dst[at] = (2 * permute(table, x, y, z)) / 255 - 1;
      dst[at + 1] = dst[at + 2] = dst[at + 3] = 0;
    },
    cellValues(x, y, z, dst) {
      const left = table[x & 255] + (y & 255);
      const right = table[(x + 1) & 255] + (y & 255);
      for (let up = 0; up < 2; up++) {
        const leftLine = table[(left + up) & 255] + (z & 255);
        const rightLine = table[(right + up) & 255] + (z & 255);
        dst[4 * up] = values[leftLine & 255];
        dst[4 * up + 1] = values[rightLine & 255];
        dst[4 * up + 2] = values[(leftLine + 1) & 255];
        dst[4 * up + 3] = values[(rightLine + 1) & 255];
      }
    },
  };
}

/** fullseye's value noise. It repeats every 256 cells. */
export const value256: Noise = {
  peak: 1,
  meanMagnitude: [0.359, -0.0949, 0.0703, -0.0902],
  sloped: false,
  ease: cubicEase,
  easeSlope: cubicEaseSlope,
  offset: (octave) => [(octave + 1) * 37.1, (octave + 1) * 17.7, (octave + 1) * 91.3],
  lattice(seed) {
    if (latest?.seed !== seed) latest = { seed, lattice: shuffledLattice(seed) };
    return latest.lattice;
  },
};
