import * as z from 'zod';
import { limits } from '../limits.js';
import { length, noise, octaveKeys, real } from '../values.js';
import type { LayerKind } from './kind.js';
import { octavesOf } from './octaves.js';

const schema = z
  .strictObject({
    kind: z.literal('spectrum'),
    noise,
    wavelengths: z.array(length).min(1).max(limits.octavesPerLayer),
    amplitudes: z.array(real).min(1).max(limits.octavesPerLayer),
    ...octaveKeys,
  })
  .superRefine(({ wavelengths, amplitudes }, context) => {
    if (wavelengths.length === amplitudes.length) return;
    context.addIssue({
      code: 'custom',
      path: ['amplitudes'],
      message: `has ${amplitudes.length} values but wavelengths has ${wavelengths.length}. Give one amplitude per wavelength.`,
    });
  });

export const spectrum: LayerKind<typeof schema> = {
  schema,
  expand(layer, context) {
    const sizes = layer.wavelengths.map((wavelength, octave) => ({ wavelength, amplitude: layer.amplitudes[octave] }));
    return octavesOf(layer, sizes, context);
  },
  starter: (extent) => ({
    kind: 'spectrum',
    noise: 'value',
    wavelengths: [extent / 16, extent / 32, extent / 64],
    amplitudes: [extent / 200, extent / 400, extent / 800],
    speed: 0,
  }),
};
