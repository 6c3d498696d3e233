import * as z from 'zod';
import { NumpyRandom } from '../../noise/numpy-random.js';
import { limits } from '../limits.js';
import { layerKeys, length, pair, real } from '../values.js';
import type { LayerKind, Wave } from './kind.js';

const wave = z.strictObject({
  amplitude: real,
  frequency: pair,
  phase: real.default(0).meta({ slider: [0, 6.29] }),
  speed: real.default(0).meta({ slider: [-2, 2] }),
  muted: layerKeys.muted,
});

export const wavesSchema = z
  .strictObject({
    kind: z.literal('waves'),
    waves: z.array(wave).max(limits.wavesPerLayer).optional(),
    count: z
      .int()
      .min(0)
      .max(limits.wavesPerLayer)
      .optional()
      .meta({ slider: [0, 32] }),
    wavelengthScale: length.default(1),
    amplitudeScale: real.default(1),
    ...layerKeys,
  })
  .refine((layer) => (layer.waves === undefined) !== (layer.count === undefined), {
    error: 'needs exactly one of "waves" and "count". List the waves, or give a count to draw them from the seed.',
  });

/** The draws of the AdditiveWaves3D program, in its order. */
export function drawWaves(count: number, seed: number): z.output<typeof wave>[] {
  const random = new NumpyRandom(seed);
  return Array.from({ length: count }, () => {
    const amplitude = random.uniform(0.2, 0.8);
    const alongX = random.uniform(0.4, 1.2);
    const alongZ = random.uniform(0.4, 1.2);
    const frequency: [number, number] = [alongX * random.sign(), alongZ * random.sign()];
    return { amplitude, frequency, phase: random.uniform(0, 2 * Math.PI), speed: random.uniform(0.3, 1) };
  });
}

export const waves: LayerKind<z.output<typeof wavesSchema>> = {
  expand: (layer, seed) =>
    (layer.waves?.filter((each) => !each.muted) ?? drawWaves(layer.count ?? 0, seed)).map((each): Wave => ({
      phase: each.phase,
      speed: each.speed,
      amplitude: each.amplitude * layer.amplitudeScale,
      frequency: [each.frequency[0] / layer.wavelengthScale, each.frequency[1] / layer.wavelengthScale],
    })),
  starter: (extent) => ({
    kind: 'waves',
    waves: [{ amplitude: 1, frequency: [0.8, 0.6], phase: 0, speed: 0.2 }],
    wavelengthScale: extent / 5,
    amplitudeScale: extent / 100,
  }),
};
