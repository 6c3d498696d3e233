import * as z from 'zod';
import { NumpyRandom } from '../../noise/numpy-random.js';
import { periodicWave, waveTerm, type Wave } from '../../sources/wave.js';
import { hinted, reliefOf, type Surroundings } from '../hints.js';
import { limits } from '../limits.js';
import { layerKeys } from '../layer-keys.js';
import { length, pair, ranged, real } from '../values.js';
import type { LayerKind } from './kind.js';

/** A layer resizes its waves, so their own numbers are not at the land's scale. */
function scaleOf({ layer }: Surroundings, key: 'wavelengthScale' | 'amplitudeScale'): number {
  return Math.abs(Number(layer?.keys[key])) || 1;
}

const wave = z.strictObject({
  amplitude: hinted(real, 'The height of its crests, before the amplitude scale.', {
    reach: (value, around) => Math.abs(value) || reliefOf(around) / 2 / scaleOf(around, 'amplitudeScale'),
  }),
  frequency: hinted(pair, 'Crests per unit of length along x and z, which also sets its direction.', {
    parts: ['x', 'z'],
    reach: (value, around) => Math.max(Math.abs(value), (4 * scaleOf(around, 'wavelengthScale')) / around.width),
  }),
  phase: hinted(real.default(0), 'Slides it along, in radians. 6.28 is one whole wave.', { slider: [0, 6.29] }),
  speed: hinted(real.default(0), 'Crests that pass each second.', { slider: [-2, 2] }),
  muted: layerKeys.muted,
});

type ListedWave = z.output<typeof wave>;

/** Half as tall, shorter, and turned by about 53°. */
function waveAfter({ amplitude, frequency: [x, z], phase, speed }: ListedWave): ListedWave {
  return { amplitude: amplitude / 2, frequency: [0.9 * x - 1.2 * z, 1.2 * x + 0.9 * z], phase, speed };
}

const isDrawn = ({ count }: { count?: number }): boolean => count !== undefined;

const keys = z
  .strictObject({
    kind: z.literal('waves'),
    waves: hinted(z.array(wave).max(limits.wavesPerLayer).optional(), 'One sine wave, with straight crests.', {
      applies: (layer: { count?: number }) => !isDrawn(layer),
      grow: (list) => [...list, list.length > 0 ? waveAfter(list[list.length - 1]) : drawWaves(1, 0)[0]],
    }),
    count: hinted(z.int().min(0).max(limits.wavesPerLayer).optional(), 'How many random waves to draw from the seed.', {
      slider: [0, 32],
      applies: isDrawn,
    }),
    wavelengthScale: hinted(length.default(1), 'Makes every wave this many times as long.'),
    amplitudeScale: hinted(real.default(1), 'Makes every wave this many times as tall.', {
      reach: (value, around) => Math.abs(value) || reliefOf(around) / 2,
    }),
    sharpness: hinted(ranged(0, 1).optional(), 'Makes crests pointed and troughs broad.', {
      neutral: 0,
      slider: [0, 1],
    }),
    lean: hinted(ranged(-1, 1).optional(), 'Makes one flank steeper than the other, as on a dune.', {
      neutral: 0,
      slider: [-1, 1],
      applies: ({ sharpness }: { sharpness?: number }) => Boolean(sharpness),
    }),
    ...layerKeys,
  })
  .refine((layer) => (layer.waves === undefined) !== (layer.count === undefined), {
    error: 'needs exactly one of "waves" and "count". List the waves, or give a count to draw them from the seed.',
  });

const schema = hinted(keys, 'Sine waves added together, for swells, dunes and ripples.', {
  conversions: [
    {
      label: 'Edit each wave',
      hint: 'Lists the random waves, so that each can be changed. They no longer follow the seed.',
      applies: isDrawn,
      convert: ({ count = 0, ...rest }, { layer }) => ({
        ...rest,
        waves: drawWaves(count, rest.seed ?? layer?.seeds.layer ?? 0),
      }),
    },
  ],
});

/** The draws of the AdditiveWaves3D program, in its order. */
export function drawWaves(count: number, seed: number): ListedWave[] {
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
  expand({ waves, count = 0, amplitudeScale, wavelengthScale, sharpness = 0, lean = 0 }, { seed, transform, period }) {
    const listed = waves?.filter((each) => !each.muted) ?? drawWaves(count, seed);
    return listed.flatMap(({ amplitude, frequency: [x, z], phase, speed }) => {
      const frequency = [x / wavelengthScale, z / wavelengthScale] as const;
      const scaled = { amplitude: amplitude * amplitudeScale, frequency, phase, speed };
      // The wave is fitted before it has harmonics, so that they stay its multiples.
      return period
        ? harmonicsOf(periodicWave(scaled, period, transform), sharpness, lean).map((harmonic) => waveTerm(harmonic))
        : harmonicsOf(scaled, sharpness, lean).map((harmonic) => waveTerm(harmonic, transform));
    });
  },
  starter: (extent) => ({
    kind: 'waves',
    waves: [{ amplitude: 1, frequency: [0.8, 0.6], phase: 0, speed: 0.2 }],
    wavelengthScale: extent / 5,
    amplitudeScale: extent / 100,
  }),
};
