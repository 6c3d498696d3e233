// Detail for a height map, at the wavelengths that its samples are too far apart to hold.
import { weightOf } from '../../sources/mask.js';
import { octaveTerm } from '../../sources/octave/octave.js';
import { laid, type Laying } from '../../sources/raster/laid.js';
import { steepnessOf } from '../../sources/raster/steepness.js';
import type { LayerContext, Shape } from './kind.js';

const OCTAVES = 7;
const LACUNARITY = 2.03;

/** In cells. Gradient noise has little power beyond three of its wavelengths, and ridges halve that. */
const LONGEST = 1;

/** An octave's amplitude over its wavelength, on steep ground at a strength of 1. */
const ROUGHNESS = 0.11;

/** Each octave is turned this much further, in radians, so that no lattice lines up with the samples or another. */
const TURN = 0.65;

/** `scale` takes the samples to heights. */
export function amplified(
  laying: Laying,
  scale: number,
  strength: number,
  { seed, period }: LayerContext,
): Shape['detail'] {
  const terms = Array.from({ length: OCTAVES }, (_, index) => {
    const wavelength = (LONGEST * Math.min(...laying.spacing)) / LACUNARITY ** index;
    const [cos, sin] = [Math.cos(TURN * (index + 1)), Math.sin(TURN * (index + 1))];
    const amplitude = strength * ROUGHNESS * wavelength;
    const transform = [cos, sin, -sin, cos] as const;
    return octaveTerm({ noise: 'gradient', wavelength, amplitude, speed: 0, fold: -1, transform, period }, seed, index);
  });
  const raster = steepnessOf(laying.raster, laying.spacing, scale);
  return { terms, mask: weightOf(laid({ ...laying, raster, scale: 2, shift: -1 })) };
}
