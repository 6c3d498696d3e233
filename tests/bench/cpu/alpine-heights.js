// Both sides give float32 heights of a moving mountain range at 1024², with no normals, about a centre that moves. Each
// warps its point, sums the ridged octaves that our gate keeps, adds a moving octave and a wave, and applies the curve.
// The peer has less to do: its ridges are 2-D, and it has no slopes, so its own weighting by height stands in for damping.
// Its domain warp needs a class that it does not export, so the warp is two samples of noise, as ours is.
import FastNoiseLite from 'fastnoise-lite';
import { amplitudeBound, createField, generateGrid, presets, sampleHeight } from 'terrawave';
import { CURVE_PIECES, curveAt, OCTAVES, RIDGES, SIZE, SPACING, SWELL, waveAt } from '../alpine-land.js';
import { requireNear, spotChecks } from './contest.js';

const SEED = 7;
const WEIGHTING = 0.5;

/** The peer's ridges run from −1 to 1, where ours have a height of 1 and a mean of 0. */
const [RIDGE_SCALE, RIDGE_LEVEL] = [RIDGES.amplitude / 2, -0.6 * RIDGES.amplitude];

const timeOf = (round) => 0.37 * round;
const centerOf = (round) => [3.7 * round, 1.3 * round];
const along = (index, middle) => middle + SPACING * (index - (SIZE - 1) / 2);

function perlin(seed, wavelength) {
  const noise = new FastNoiseLite(seed);
  noise.SetNoiseType(FastNoiseLite.NoiseType.Perlin);
  noise.SetFrequency(1 / wavelength);
  return noise;
}

function throughCurve(height) {
  let piece = CURVE_PIECES.length - 1;
  while (piece > 0 && height <= CURVE_PIECES[piece].from) piece--;
  const { from, powers } = CURVE_PIECES[piece];
  const t = height - from;
  return ((powers[3] * t + powers[2]) * t + powers[1]) * t + powers[0];
}

/** Returns the peer's ridges as a function of place, from its own fractal and from its single octaves. */
function peerRidges() {
  const fractal = perlin(SEED, RIDGES.wavelength);
  fractal.SetFractalType(FastNoiseLite.FractalType.Ridged);
  fractal.SetFractalOctaves(OCTAVES.length);
  fractal.SetFractalLacunarity(RIDGES.lacunarity);
  fractal.SetFractalGain(RIDGES.gain);
  fractal.SetFractalWeightedStrength(WEIGHTING);
  // It divides by the sum of its gains.
  const gains = (1 - RIDGES.gain ** OCTAVES.length) / (1 - RIDGES.gain);
  const singles = OCTAVES.map(({ frequency }, octave) => perlin(SEED + octave, 1 / frequency));
  const fromSingles = (x, z) => {
    let [sum, weight] = [0, 1];
    for (const single of singles) {
      const magnitude = Math.abs(single.GetNoise(x, z));
      sum += weight * (1 - 2 * magnitude);
      weight *= RIDGES.gain * (1 - WEIGHTING * magnitude);
    }
    return sum;
  };
  return [(x, z) => gains * fractal.GetNoise(x, z), fromSingles];
}

export function alpineHeights() {
  const field = createField(presets.alpine);
  const tolerance = 1e-5 * amplitudeBound(field);
  const [ridges, ridgesFromSingles] = peerRidges();
  const [warpX, warpZ] = [1, 2].map((step) => perlin(SEED - step, RIDGES.warp.wavelength));
  const swell = perlin(SEED - 3, SWELL.wavelengths[0]);
  const reach = RIDGES.warp.amplitude;
  const sumAt = (ridgesAt, x, z, time) =>
    RIDGE_LEVEL +
    RIDGE_SCALE * ridgesAt(x + reach * warpX.GetNoise(x, z), z + reach * warpZ.GetNoise(x, z)) +
    SWELL.amplitudes[0] * swell.GetNoise(x, SWELL.speed * time, z) +
    waveAt(x, z, time);
  const kept = new Float32Array(SIZE * SIZE);
  return {
    octaves: OCTAVES.length,
    ours: (round) => generateGrid(field, { time: timeOf(round), center: centerOf(round) }).heights,
    peer(round) {
      const [time, [centerX, centerZ]] = [timeOf(round), centerOf(round)];
      for (let row = 0, at = 0; row < SIZE; row++) {
        for (let column = 0; column < SIZE; column++)
          kept[at++] = throughCurve(sumAt(ridges, along(column, centerX), along(row, centerZ), time));
      }
      return kept;
    },
    check(heights, theirs, round) {
      const [time, center] = [timeOf(round), centerOf(round)];
      for (const vertex of spotChecks(SIZE * SIZE, round)) {
        const [x, z] = [along(vertex % SIZE, center[0]), along(Math.floor(vertex / SIZE), center[1])];
        requireNear(`Our height ${vertex}`, heights[vertex], sampleHeight(field, x, z, { time }), tolerance);
        const expected = curveAt(sumAt(ridgesFromSingles, x, z, time));
        requireNear(`The peer's height ${vertex}`, theirs[vertex], expected, tolerance);
      }
    },
  };
}
