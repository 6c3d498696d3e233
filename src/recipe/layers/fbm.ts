import * as z from 'zod';
import { hinted } from '../hints.js';
import { limits } from '../limits.js';
import { octaveKeys } from '../layer-keys.js';
import { amplitude, length, noise } from '../values.js';
import type { LayerKind } from './kind.js';
import { octavesOf } from './octaves.js';

const hasSeveral = ({ octaves }: { octaves: number }): boolean => octaves > 1;

const keys = z.strictObject({
  kind: z.literal('fbm'),
  noise,
  wavelength: hinted(length, 'The width of the largest hills.'),
  amplitude: hinted(amplitude, 'The height of the largest hills.'),
  octaves: hinted(z.int().min(0).max(limits.octavesPerLayer), 'How many sizes of detail, each finer than the last.', {
    slider: [1, 16],
  }),
  lacunarity: hinted(
    z.number().positive().min(1e-3).max(1e3).default(2),
    'How many times finer each octave is than the last.',
    { slider: [1, 4], applies: hasSeveral },
  ),
  gain: hinted(
    z.number().min(0).max(1e3).default(0.5),
    "Roughness: each octave's height, as a share of the last one's.",
    {
      slider: [0, 1],
      applies: hasSeveral,
    },
  ),
  ...octaveKeys,
});

const schema = hinted(keys, 'Fractal noise: hills, with ever smaller hills upon them.');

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
