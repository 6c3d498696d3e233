// Measures what wavelengths a grid of heights really holds.
import FFT from 'fft.js';
import { InputError } from '../errors.js';
import type { Field } from '../field/field.js';
import { layersOf } from '../field/formula.js';
import { bandGate } from '../field/gate.js';
import type { Grid } from '../field/grid.js';

/** Amplitudes are those of the sine that has the same power. */
export interface Spectrum {
  /** The side of the square that was measured, in vertices. */
  side: number;
  /** The recipe's waves and octaves, and the share of each that the gate keeps. */
  stated: { kind: string; wavelength: number; amplitude: number; kept: number }[];
  /** Rings of frequency, half an octave wide, from the longest wavelength to the shortest. */
  bands: { wavelength: number; amplitude: number }[];
  /** Sharp peaks, the strongest first. A frequency and its negative are the same wave. */
  peaks: { frequency: [number, number]; wavelength: number; amplitude: number }[];
}

const [SMALLEST_SIDE, LARGEST_SIDE] = [16, 1024];

/** The window spreads a wave over this many bins each way. */
const LOBE = 3;

/** A peak must have this many times the power of the bins around its lobe. */
const PROMINENCE = 300;
const MOST_PEAKS = 16;

/** Power by frequency, scaled so that it sums to the variance. A Blackman window keeps waves from leaking into each other. */
function powerOf(heights: Float32Array, columns: number, start: number, side: number): Float64Array {
  const taper = Float64Array.from(
    { length: side },
    (_, n) => 0.42 - 0.5 * Math.cos((2 * Math.PI * n) / side) + 0.08 * Math.cos((4 * Math.PI * n) / side),
  );
  const sumOver = (term: (height: number, weight: number) => number): number =>
    taper.reduce(
      (total, down, row) =>
        taper.reduce(
          (sum, across, column) => sum + term(heights[start + row * columns + column], down * across),
          total,
        ),
      0,
    );
  const mean = sumOver((height, weight) => height * weight) / sumOver((_, weight) => weight);
  const scale = 1 / (side * side * sumOver((_, weight) => weight * weight));

  const fft = new FFT(side);
  const line = new Float64Array(2 * side);
  const rows = Array.from(taper, (down, row) => {
    const transformed = new Float64Array(2 * side);
    taper.forEach(
      (across, column) => (line[2 * column] = down * across * (heights[start + row * columns + column] - mean)),
    );
    fft.transform(transformed, line);
    return transformed;
  });
  const power = new Float64Array(side * side);
  const transformed = new Float64Array(2 * side);
  for (let column = 0; column < side; column++) {
    rows.forEach((values, row) => {
      line[2 * row] = values[2 * column];
      line[2 * row + 1] = values[2 * column + 1];
    });
    fft.transform(transformed, line);
    for (let row = 0; row < side; row++)
      power[row * side + column] = scale * (transformed[2 * row] ** 2 + transformed[2 * row + 1] ** 2);
  }
  return power;
}

function signed(bin: number, side: number): number {
  return bin > side / 2 ? bin - side : bin;
}

function bandsOf(power: Float64Array, side: number, length: number): Spectrum['bands'] {
  const sums = new Float64Array(2 * Math.log2(side));
  power.forEach((value, at) => {
    if (at > 0)
      sums[Math.round(Math.log2(signed(at % side, side) ** 2 + signed(Math.floor(at / side), side) ** 2))] += value;
  });
  return Array.from(sums, (sum, ring) => ({ wavelength: length / 2 ** (ring / 2), amplitude: Math.sqrt(2 * sum) }));
}

function peaksOf(power: Float64Array, side: number, length: number): Spectrum['peaks'] {
  const at = (x: number, z: number): number => power[(z & (side - 1)) * side + (x & (side - 1))];
  const floor = 1e-9 * power.reduce((most, value) => Math.max(most, value), 0);
  const peaks: Spectrum['peaks'] = [];
  for (let x = 0; x <= side / 2; x++) {
    for (let z = x === 0 ? 1 : 1 - side / 2; z <= side / 2; z++) {
      const top = at(x, z);
      const ring = at(x + LOBE + 1, z) + at(x - LOBE - 1, z) + at(x, z + LOBE + 1) + at(x, z - LOBE - 1);
      if (top <= floor || top < (PROMINENCE * ring) / 4) continue;
      let [sum, momentX, momentZ, highest] = [0, 0, 0, true];
      for (let n = 0; n < (2 * LOBE + 1) ** 2; n++) {
        const [i, k] = [x + (n % (2 * LOBE + 1)) - LOBE, z + Math.floor(n / (2 * LOBE + 1)) - LOBE];
        highest &&= at(i, k) <= top;
        [sum, momentX, momentZ] = [sum + at(i, k), momentX + i * at(i, k), momentZ + k * at(i, k)];
      }
      const frequency: [number, number] = [momentX / sum / length, momentZ / sum / length];
      // The other half of a wave's power is at its negative frequency.
      if (highest) peaks.push({ frequency, wavelength: 1 / Math.hypot(...frequency), amplitude: 2 * Math.sqrt(sum) });
    }
  }
  return peaks.sort((a, b) => b.amplitude - a.amplitude).slice(0, MOST_PEAKS);
}

/** The part of a spectrum that comes from the recipe alone. A map or a stamp has no one wavelength to state. */
export function statedSpectrum(field: Field, grid: Grid): Spectrum['stated'] {
  return layersOf(field)
    .flatMap(({ terms }) => terms.filter(({ source }) => source.wavelength < Infinity && !source.kind.placed))
    .map(({ source: { kind, wavelength }, amplitude, band }) => ({
      kind: kind.name,
      wavelength,
      amplitude: Math.abs(amplitude),
      kept: bandGate(band, grid.edge, grid.gate),
    }));
}

/** The part that comes from the heights alone. */
export function measuredSpectrum(grid: Grid, heights: Float32Array): Omit<Spectrum, 'stated'> {
  const { columns, rows } = grid.window;
  const side = 2 ** Math.floor(Math.log2(Math.min(columns, rows, LARGEST_SIDE)));
  if (side < SMALLEST_SIDE)
    throw new InputError(`size is ${columns}×${rows}, too small to measure. Give at least ${SMALLEST_SIDE} each way.`);
  const power = powerOf(heights, columns, ((rows - side) >> 1) * columns + ((columns - side) >> 1), side);
  return { side, bands: bandsOf(power, side, side * grid.spacing), peaks: peaksOf(power, side, side * grid.spacing) };
}

/** Measures the largest central square of a grid's heights whose side is a power of two. */
export function measureSpectrum(field: Field, grid: Grid, heights: Float32Array): Spectrum {
  const { side, ...measured } = measuredSpectrum(grid, heights);
  return { side, stated: statedSpectrum(field, grid), ...measured };
}
