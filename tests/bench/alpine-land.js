// What a peer needs to make land like `alpine`: its numbers, the octaves that our gate keeps, and its curve.
import { createField, presets, sampleHeight } from 'terrawave';

export const { size: SIZE, extent: EXTENT } = presets.alpine.grid;
export const SPACING = EXTENT / (SIZE - 1);

const { layers, curve } = createField(presets.alpine).recipe;
export const [RIDGES, SWELL] = layers;
export const [WAVE] = layers[2].waves;

/** The share of an octave that the gate keeps, from what it adds to a height with the gate and without. */
function keptShare(octave) {
  const [gated, whole] = [undefined, false].map((gate) => {
    const heightWith = (octaves) =>
      sampleHeight(createField({ ...presets.alpine, layers: [{ ...RIDGES, octaves }], curve: undefined }), 123, 456, {
        gate,
      });
    return heightWith(octave + 1) - (octave === 0 ? 0 : heightWith(octave));
  });
  return gated / whole;
}

/** Those of the ridges that reach the grid. */
export const OCTAVES = Array.from({ length: RIDGES.octaves }, (_, octave) => ({
  frequency: RIDGES.lacunarity ** octave / RIDGES.wavelength,
  amplitude: keptShare(octave) * RIDGES.amplitude * RIDGES.gain ** octave,
})).filter(({ amplitude }) => amplitude > 0);

/** A height through our own curve. It is slow, and serves to check a peer's. */
export function curveAt(height) {
  return sampleHeight(createField({ version: 1, layers: [{ kind: 'waves', waves: [], offset: height }], curve }), 0, 0);
}

const { points } = curve;
const secants = points.slice(1).map(([from, to], n) => (to - points[n][1]) / (from - points[n][0]));
const slopes = points.map((_, n) => 2 / (1 / (secants[n - 1] ?? secants[n]) + 1 / (secants[n] ?? secants[n - 1])));

/** The curve as cubics in the height above `from`, the lowest first. The first and the last are straight and endless. */
export const CURVE_PIECES = [
  { from: points[0][0], powers: [points[0][1], slopes[0], 0, 0] },
  ...points.map(([from, to], n) => {
    if (n === secants.length) return { from, powers: [to, slopes[n], 0, 0] };
    const [width, secant, near, far] = [points[n + 1][0] - from, secants[n], slopes[n], slopes[n + 1]];
    return { from, powers: [to, near, (3 * secant - 2 * near - far) / width, (near + far - 2 * secant) / width ** 2] };
  }),
];

export function waveAt(x, z, time) {
  const { amplitude, frequency, phase, speed } = WAVE;
  return amplitude * Math.sin(2 * Math.PI * (frequency[0] * x + frequency[1] * z + speed * time) + phase);
}
