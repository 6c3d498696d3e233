// Random recipes of waves and noise, with every key that changes a height, and random faults in files.
import fc from 'fast-check';
import { NOISES } from './recipes.js';

export const between = (low, high) =>
  fc.integer({ min: 0, max: 1000 }).map((step) => low + ((high - low) * step) / 1000);
export const pair = (low, high) => fc.tuple(between(low, high), between(low, high));
export const record = (always, sometimes) =>
  fc.record({ ...always, ...sometimes }, { requiredKeys: Object.keys(always), noNullPrototype: true });

const seed = fc.maxSafeNat();
const noise = fc.constantFrom(...NOISES);
const wavelength = between(0, 2.3).map((power) => 10 ** power);
const amplitude = between(-9, 9);
const speed = between(-2, 2);

const maskKeys = { range: pair(-2, 2), threshold: between(-0.5, 0.5), softness: between(0.2, 1) };
const layerKeys = {
  seed,
  offset: between(-5, 5),
  rotation: between(-360, 360),
  stretch: between(0.5, 3),
  warp: record(
    { wavelength: between(30, 90), amplitude: between(-4, 4) },
    { noise, seed, octaves: fc.integer({ min: 1, max: 3 }) },
  ),
  mask: fc.oneof(
    record({ wavelength }, { noise, seed, ...maskKeys }),
    record({ radius: between(5, 60) }, { center: pair(-20, 20), ...maskKeys }),
  ),
};
const octaveKeys = {
  noise,
  speed,
  shape: fc.constantFrom('smooth', 'ridged', 'billowed'),
  damping: between(0, 1),
  ...layerKeys,
};
const waveKeys = { amplitudeScale: amplitude, sharpness: between(0, 1), lean: between(-1, 1), ...layerKeys };
const wave = record({ amplitude, frequency: pair(-0.2, 0.2) }, { phase: between(-9, 9), speed, muted: fc.boolean() });

export const layer = fc.oneof(
  record({ kind: fc.constant('waves'), waves: fc.array(wave, { maxLength: 3 }) }, waveKeys),
  record({ kind: fc.constant('waves'), count: fc.nat(4), wavelengthScale: between(5, 60) }, waveKeys),
  record(
    { kind: fc.constant('fbm'), wavelength, amplitude, octaves: fc.nat(6) },
    { lacunarity: between(1.3, 3), gain: between(0.2, 0.7), ...octaveKeys },
  ),
  record(
    {
      kind: fc.constant('spectrum'),
      wavelengths: fc.tuple(wavelength, wavelength),
      amplitudes: fc.tuple(amplitude, amplitude),
    },
    octaveKeys,
  ),
);

export const curve = record(
  {
    points: fc
      .tuple(between(-9, -1), between(-1, 1), between(1, 9))
      .map((heights) => heights.map((to, at) => [6 * (at - 1), to])),
  },
  { terraces: record({ step: between(1, 5) }, { strength: between(0, 1) }) },
);

const side = fc.integer({ min: 2, max: 24 });

export const anyRecipe = record(
  {
    version: fc.constant(1),
    grid: record(
      { size: fc.tuple(side, side), extent: between(2, 60) },
      { center: fc.oneof(pair(-20, 20), pair(-1e5, 1e5)) },
    ),
    layers: fc.array(layer, { minLength: 1, maxLength: 4 }),
  },
  {
    seed,
    curve,
    timeScale: between(0, 3),
    gate: fc.oneof(fc.constant(false), record({}, { nyquist: between(0.5, 4), fade: between(0, 2) })),
  },
);

/** Deletes, repeats and replaces the words of a text. */
export function mutationsOf(text, separators = /([\s,:[\]{}]+)/) {
  const pieces = text.split(separators);
  const odd = fc.constantFrom('', '-1', '0', '0,5', '1e309', '4294967296', 'nan', 'null', '[]', '{}', '"', '\n', '\\');
  const change = fc.tuple(fc.nat(pieces.length - 1), fc.oneof(odd, fc.constantFrom(...pieces)));
  return fc
    .array(change, { minLength: 1, maxLength: 3 })
    .map((changes) => changes.reduce((all, [at, piece]) => all.with(at, piece), pieces).join(''));
}

/** Overwrites a few bytes of a file, most often in its header. */
export function damageTo(bytes) {
  const place = fc.oneof(fc.nat(Math.min(bytes.length, 200) - 1), fc.nat(bytes.length - 1));
  const change = fc.tuple(place, fc.oneof(fc.constantFrom(0, 1, 127, 128, 255), fc.nat(255)));
  return fc
    .array(change, { minLength: 1, maxLength: 3 })
    .map((changes) => changes.reduce((all, [at, byte]) => all.with(at, byte), bytes));
}
