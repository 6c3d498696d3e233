import type { FieldLayer } from '../field/formula.js';
import { rounded } from '../format.js';
import type { NoiseName } from '../noise/registry.js';
import type { RecipeInput } from '../recipe/schema.js';
import { octaveTerm } from '../sources/octave/octave.js';

export interface Spectrum {
  wavelengths: number[];
  amplitudes: number[];
}

/** fullseye's defaults, which suit an asteroid about 0.7 across. */
export const DEFAULT_SPECTRUM: Spectrum = {
  wavelengths: [0.06, 0.03, 0.015, 0.0075, 0.00375],
  amplitudes: [0.003, 0.00176, 0.00103, 0.0006, 0.00035],
};

/** Amplitude follows wavelength to this power in those defaults, which fit the surface of Itokawa. */
const ROUGHNESS = 0.77;

/** Fills in what is missing of a spectrum, scaled to a mesh with this bounding-box diagonal. */
export function spectrumFor(diagonal: number, given: Partial<Spectrum> = {}): Spectrum {
  const longest = diagonal / 12;
  const wavelengths =
    given.wavelengths ??
    (given.amplitudes ?? DEFAULT_SPECTRUM.amplitudes).map((_, octave) => rounded(longest / 2 ** octave));
  const amplitudes =
    given.amplitudes ?? wavelengths.map((wavelength) => rounded((longest / 20) * (wavelength / longest) ** ROUGHNESS));
  return { wavelengths, amplitudes };
}

/** The layer that fullseye's operations add. It is free of a recipe's limits, so that any scale works. */
export function spectrumLayer({ wavelengths, amplitudes }: Spectrum, seed: number): FieldLayer {
  return {
    terms: wavelengths.map((wavelength, octave) =>
      octaveTerm({ noise: 'value256', wavelength, amplitude: amplitudes[octave], speed: 0 }, seed, octave),
    ),
  };
}

const MESH_LOOK: RecipeInput['look'] = {
  palette: 'regolith',
  sky: 'space',
  sunAzimuth: 225,
  sunElevation: 28,
  camera: { azimuth: 165, elevation: 15 },
};

/** A recipe that gives a mesh what `displaceSpectrum` gives it. Its grid is the size of a mesh that it suits. */
export function spectrumRecipe(spectrum: Spectrum, noise: NoiseName = 'value256'): RecipeInput {
  const grid = { extent: 12 * Math.max(...spectrum.wavelengths) };
  return { version: 1, grid, layers: [{ kind: 'spectrum', noise, ...spectrum }], look: MESH_LOOK };
}
