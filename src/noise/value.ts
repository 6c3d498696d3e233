import { hashPoint, seedKey } from './hash.js';
import { quinticEase, quinticEaseSlope, staggeredOffset, type Noise } from './lattice.js';

/** Value noise: the top 24 bits of the hash, which float32 holds exactly. */
export const value: Noise = {
  peak: 1,
  meanMagnitude: [0.3795, -0.0811, 0.1968, -0.2373],
  sloped: false,
  ease: quinticEase,
  easeSlope: quinticEaseSlope,
  offset: staggeredOffset,
  lattice(seed, octave) {
    const key = seedKey(seed, octave);
    return {
      source: key,
      corner(x, y, z, dst) {
        dst[0] = (hashPoint(key, x, y, z) >> 8) / 0x800000;
        dst[1] = dst[2] = dst[3] = 0;
      },
    };
  },
};
