// Steven Worley, "A Cellular Texture Basis Function", SIGGRAPH 1996, with one feature point in each cell.
import { hashPoint, seedKey } from './hash.js';
import { staggeredOffset, type Pattern } from './lattice.js';

/**
 * The noise is the distance to the nearest point, less its mean, times this. The distance stops at one cell, so the 27
 * cells around a place always decide it. Fewer than two places in a thousand are so far from every point.
 */
export const CELLULAR_SCALE = 1 / 0.5305;

/**
 * Over a plane of constant y, each mean is c₀ + c₁u², where u = 4f(1 − f) for y's fraction f. These are fits to sampled
 * means, good to 0.002: of the scaled distance, and of |noise|.
 */
export const CELLULAR_MEANS = { distance: [1, -0.0362], magnitude: [0.2752, -0.0222] } as const;

/** One of those, on the plane whose y has this fraction. */
export function cellularMeanAt(fit: readonly [number, number], fraction: number): number {
  const u = 4 * fraction * (1 - fraction);
  return fit[0] + fit[1] * (u * u);
}

/** Its lattice gives each cell's point in place of a gradient, from the cell's middle: three 10-bit fields of the hash. */
export const cellular: Pattern = {
  // It is −1 at a point, and at most 0.93 between them.
  peak: 1,
  offset: staggeredOffset,
  lattice(seed, octave) {
    const key = seedKey(seed, octave) | 0;
    return {
      key: key >>> 0,
      corner(x, y, z, dst, at) {
        const hash = hashPoint(key, x, y, z);
        dst[at] = 0;
        dst[at + 1] = ((hash >> 22) + 0.5) / 1024;
        dst[at + 2] = (((hash << 10) >> 22) + 0.5) / 1024;
        dst[at + 3] = (((hash << 20) >> 22) + 0.5) / 1024;
      },
    };
  },
};
