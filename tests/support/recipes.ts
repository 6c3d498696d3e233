import fc from 'fast-check';

export const NOISES = ['value', 'gradient', 'perlin2002', 'value256'];

/** A recipe on a small grid with a spacing of 1. */
export function recipeOf(layers, rest = {}) {
  return { version: 1, seed: 3, grid: { size: [41, 35], extent: 40 }, layers, ...rest };
}

export function fbm(noise, rest = {}) {
  return { kind: 'fbm', noise, wavelength: 37, amplitude: 5, octaves: 6, speed: 0.7, ...rest };
}

/** Every kind of layer, every noise, masks, and terms on both sides of the gate. */
export const EVERYTHING = recipeOf([
  { kind: 'waves', count: 3, wavelengthScale: 12, mask: { noise: 'perlin2002', wavelength: 19, range: [-1, 2] } },
  { kind: 'waves', waves: [{ amplitude: -0.5, frequency: [0.02, -0.3], phase: 1.2, speed: 0.3 }] },
  fbm('gradient', { mask: { wavelength: 23 } }),
  fbm('perlin2002', { lacunarity: 2.3, mask: { noise: 'gradient', wavelength: 2.9 } }),
  { kind: 'spectrum', noise: 'value256', wavelengths: [3, 30, 0.4], amplitudes: [1, 3, 0.2], speed: -2 },
  fbm('value', { mask: { noise: 'value256', wavelength: 0.7, range: [0.2, 0.6] } }),
]);

/** Each shape by itself, as keys to lay over a layer of noise. */
export const SHAPES = {
  ridged: { shape: 'ridged' },
  billowed: { shape: 'billowed' },
  damped: { damping: 1.5 },
  'damped ridges': { damping: 1.5, shape: 'ridged' },
  warped: { warp: { wavelength: 25, amplitude: 7, octaves: 2 } },
  'rotated and stretched': { rotation: 33, stretch: 0.6 },
  'under a threshold': { mask: { wavelength: 21, threshold: 0.1, softness: 0.1 } },
  'under a disc': { offset: 3, mask: { radius: 14, center: [2, -3], range: [-1, 1] } },
};

export const CURVE = {
  points: [
    [-4, -1],
    [0, 0],
    [2, 5],
    [6, 4],
  ],
  terraces: { step: 1.5, strength: 0.8 },
};

/** Every shape at once. */
export const SHAPELY = recipeOf(
  [
    fbm('gradient', Object.assign({}, ...Object.values(SHAPES))),
    {
      kind: 'waves',
      count: 2,
      wavelengthScale: 20,
      sharpness: 0.8,
      lean: 0.5,
      rotation: 20,
      warp: { wavelength: 30, amplitude: 5, noise: 'perlin2002' },
    },
    fbm('value', { amplitude: 1 }),
  ],
  { curve: CURVE },
);

const between = (low, high) => fc.integer({ min: 0, max: 10_000 }).map((step) => low + ((high - low) * step) / 10_000);
const wavelength = between(-1, 2.5).map((power) => 10 ** power);
const noise = fc.constantFrom(...NOISES);
const shared = {
  muted: fc.constantFrom(false, false, false, true),
  mask: fc.option(fc.record({ noise, wavelength, range: fc.tuple(between(-2, 2), between(-2, 2)) }), {
    nil: undefined,
    freq: 2,
  }),
};
const wave = fc.record({
  amplitude: between(-3, 3),
  frequency: fc.tuple(between(-0.6, 0.6), between(-0.6, 0.6)),
  phase: between(-9, 9),
  speed: between(-2, 2),
});
const layer = fc.oneof(
  fc.record({ kind: fc.constant('waves'), waves: fc.array(wave, { maxLength: 4 }), ...shared }),
  fc.record({
    kind: fc.constant('fbm'),
    noise,
    wavelength,
    amplitude: between(-20, 20),
    octaves: fc.integer({ min: 1, max: 7 }),
    lacunarity: between(1.2, 3),
    gain: between(0.2, 0.9),
    speed: between(-2, 2),
    shape: fc.constantFrom(undefined, undefined, 'ridged', 'billowed'),
    damping: fc.constantFrom(undefined, undefined, 0.7),
    rotation: fc.constantFrom(undefined, undefined, 70),
    ...shared,
  }),
);

/** Seeded random recipes, each with a time. */
export function randomScenes(count) {
  const side = fc.integer({ min: 2, max: 30 });
  const recipe = fc.record({
    version: fc.constant(1),
    seed: fc.maxSafeNat(),
    grid: fc.record({
      size: fc.tuple(side, side),
      extent: between(1, 90),
      center: fc.tuple(between(-1e5, 1e5), between(-1e5, 1e5)),
    }),
    gate: fc.oneof(fc.constant(false), fc.record({ nyquist: between(0.5, 4), fade: between(0, 2) })),
    layers: fc.array(layer, { minLength: 1, maxLength: 4 }),
  });
  return fc.sample(fc.record({ recipe, time: between(-100, 100) }), { numRuns: count, seed: 1, unbiased: true });
}
