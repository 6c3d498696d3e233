import * as z from 'zod';
import { NumpyRandom } from '../../noise/numpy-random.js';
import { waveTerm, type Wave } from '../../sources/wave.js';
import { limits } from '../limits.js';
import { effect, layerKeys, length, pair, ranged, real } from '../values.js';
import type { LayerKind } from './kind.js';

const wave = z.strictObject({
  amplitude: real,
  frequency: pair,
  phase: real.default(0).meta({ slider: [0, 6.29] }),
  speed: real.default(0).meta({ slider: [-2, 2] }),
  muted: layerKeys.muted,
});

const schema = z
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
    sharpness: effect(ranged(0, 1), 0, [0, 1]),
    lean: effect(ranged(-1, 1), 0, [-1, 1]),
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

const HARMONICS = 5;

/**
 * A wave with sharp crests is the sum of its harmonics, each a plain wave. So it keeps the fast path and a mean of zero,
 * and the gate drops just the harmonics that would alias. `lean` shifts them, to make one flank the steeper.
 */
function harmonicsOf({ amplitude, frequency, phase, speed }: Wave, sharpness: number, lean: number): Wave[] {
  return Array.from({ length: sharpness > 0 ? HARMONICS : 1 }, (_, above): Wave => {
    const order = above + 1;
    return {
      amplitude: (amplitude * sharpness ** above) / order ** 1.75,
      frequency: [order * frequency[0], order * frequency[1]],
      phase: order * phase + (above * (lean - 1) * Math.PI) / 2,
      speed: order * speed,
    };
  });
}

export const waves: LayerKind<typeof schema> = {
  schema,
  expand: ({ waves, count = 0, amplitudeScale, wavelengthScale, sharpness = 0, lean = 0 }, { seed, transform }) =>
    (waves?.filter((each) => !each.muted) ?? drawWaves(count, seed)).flatMap(
      ({ amplitude, frequency: [x, z], phase, speed }) =>
        harmonicsOf(
          {
            amplitude: amplitude * amplitudeScale,
            frequency: [x / wavelengthScale, z / wavelengthScale],
            phase,
            speed,
          },
          sharpness,
          lean,
        ).map((harmonic) => waveTerm(harmonic, transform)),
    ),
  starter: (extent) => ({
    kind: 'waves',
    waves: [{ amplitude: 1, frequency: [0.8, 0.6], phase: 0, speed: 0.2 }],
    wavelengthScale: extent / 5,
    amplitudeScale: extent / 100,
  }),
};
