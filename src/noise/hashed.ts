import { seedKey } from './hash.js';
import { quinticEase, quinticEaseSlope, staggeredOffset, type NoiseLattice, type Noise } from './lattice.js';

/** A noise on the integer hash. Each octave has its own key, from which `cornersOf` makes its corners. */
export function hashedNoise(
  traits: Pick<Noise, 'meanMagnitude' | 'sloped'>,
  cornersOf: (key: number) => NoiseLattice['corner'],
): Noise {
  return {
    ...traits,
    peak: 1,
    ease: quinticEase,
    easeSlope: quinticEaseSlope,
    offset: staggeredOffset,
    lattice(seed, octave) {
      const key = seedKey(seed, octave);
      return { key, corner: cornersOf(key | 0) };
    },
  };
}
