import * as z from 'zod';
import { hinted } from '../hints.js';
import { limits } from '../limits.js';
import { octaveKeys } from '../layer-keys.js';
import { amplitude, length, noise } from '../values.js';
import type { LayerKind } from './kind.js';
import { octavesOf } from './octaves.js';

const halved = (list: number[]): number[] => [...list, list[list.length - 1] / 2];

const keys = z
  .strictObject({
    kind: z.literal('spectrum'),
    noise,
    wavelengths: hinted(z.array(length).min(1).max(limits.octavesPerLayer), "The width of each octave's bumps.", {
      noun: 'octave',
      beside: 'amplitudes',
      grow: halved,
    }),
    amplitudes: hinted(z.array(amplitude).min(1).max(limits.octavesPerLayer), "The height of each octave's bumps.", {
      grow: halved,
    }),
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

const schema = hinted(keys, 'Noise whose octaves are listed, each with its own width and height.');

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
