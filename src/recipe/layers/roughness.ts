// Detail at the wavelengths that samples or nodes are too far apart to hold.
import { octaveTerm } from '../../sources/octave/octave.js';
import type { Term } from '../../sources/source.js';
import type { LayerContext } from './kind.js';

const OCTAVES = 7;
const LACUNARITY = 2.03;

/** An octave's amplitude over its wavelength, on steep ground at a strength of 1. */
const ROUGHNESS = 0.22;

/** Each octave is turned this much further, in radians, so that no lattice lines up with the samples or another. */
const TURN = 0.65;

/** The longest wavelength is one cell. Ridged noise has little power beyond twice its wavelength. */
export function roughnessUnder(cell: number, strength: number, { seed, period }: LayerContext): Term[] {
  return Array.from({ length: OCTAVES }, (_, index) => {
    const wavelength = cell / LACUNARITY ** index;
    const [cos, sin] = [Math.cos(TURN * (index + 1)), Math.sin(TURN * (index + 1))];
    const amplitude = strength * ROUGHNESS * wavelength;
    const transform = [cos, sin, -sin, cos] as const;
    return octaveTerm({ noise: 'gradient', wavelength, amplitude, speed: 0, fold: -1, transform, period }, seed, index);
  });
}
