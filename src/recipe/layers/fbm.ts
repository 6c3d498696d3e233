import * as z from 'zod';
import { limits } from '../limits.js';
import { length, noise, octaveKeys, real } from '../values.js';
import type { LayerKind } from './kind.js';
import { octavesOf } from './octaves.js';

const schema = z.strictObject({
  kind: z.literal('fbm'),
  noise,
  wavelength: length,
  amplitude: real,
  octaves: z
    .int()
    .min(0)
    .max(limits.octavesPerLayer)
    .meta({ slider: [1, 16] }),
  lacunarity: z
    .number()
    .positive()
    .min(1e-3)
    .max(1e3)
    .default(2)
    .meta({ slider: [1, 4] }),
  gain: z
    .number()
    .min(0)
    .max(1e3)
    .default(0.5)
    .meta({ slider: [0, 1] }),
  ...octaveKeys,
});

export const fbm: LayerKind<typeof schema> = {
  schema,
  expand(layer, context) {
    const sizes = Array.from({ length: layer.octaves }, (_, octave) => ({
      wavelength: layer.wavelength / layer.lacunarity ** octave,
      amplitude: layer.amplitude * layer.gain ** octave,
    }));
    return octavesOf(layer, sizes, context);
  },
  starter: (extent) => ({
    kind: 'fbm',
    noise: 'gradient',
    wavelength: extent / 4,
    amplitude: extent / 20,
    octaves: 8,
    lacunarity: 2,
    gain: 0.5,
    speed: 0,
  }),
};
