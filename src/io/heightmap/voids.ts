// Fills voids with the surface that a stretched membrane would take (Laplace's equation), from coarse to fine.
// It meets the samples around it, and never goes above or below them all.

/** Sweeps over the voids at each level: as many as this many updates allow, within these counts. */
const [UPDATES, FEWEST_SWEEPS, MOST_SWEEPS] = [3e7, 6, 100];

/** Successive over-relaxation's factor. */
const OVERSHOOT = 1.6;

function findVoids(samples: Float32Array): Uint32Array {
  let count = 0;
  for (let at = 0; at < samples.length; at++) if (Number.isNaN(samples[at])) count++;
  const voids = new Uint32Array(count);
  for (let at = 0, to = 0; to < count; at++) if (Number.isNaN(samples[at])) voids[to++] = at;
  return voids;
}

/** The mean of the known samples in each 2×2 block, which is NaN if there are none. */
function halve(samples: Float32Array, columns: number, rows: number): Float32Array {
  const width = Math.ceil(columns / 2);
  const coarse = new Float32Array(width * Math.ceil(rows / 2));
  const counts = new Uint8Array(coarse.length);
  for (let row = 0, at = 0; row < rows; row++)
    for (let column = 0; column < columns; column++, at++) {
      if (Number.isNaN(samples[at])) continue;
      const to = (row >> 1) * width + (column >> 1);
      coarse[to] += samples[at];
      counts[to]++;
    }
  for (let at = 0; at < coarse.length; at++) coarse[at] /= counts[at];
  return coarse;
}

function relax(samples: Float32Array, columns: number, voids: Uint32Array, factor: number): void {
  for (let index = 0; index < voids.length; index++) {
    const at = voids[index];
    const [here, column] = [samples[at], at % columns];
    const around =
      (column > 0 ? samples[at - 1] : here) +
      (column < columns - 1 ? samples[at + 1] : here) +
      (at >= columns ? samples[at - columns] : here) +
      (at + columns < samples.length ? samples[at + columns] : here);
    samples[at] = here + factor * (around / 4 - here);
  }
}

/** Replaces every NaN, in place. At least one sample must be known, and `[min, max]` must hold all that are. */
export function fillVoids(samples: Float32Array, columns: number, range: readonly [number, number]): void {
  const voids = findVoids(samples);
  if (voids.length === 0) return;
  const [width, coarse] = [Math.ceil(columns / 2), halve(samples, columns, samples.length / columns)];
  fillVoids(coarse, width, range);
  for (const at of voids) samples[at] = coarse[(Math.floor(at / columns) >> 1) * width + ((at % columns) >> 1)];
  const sweeps = Math.max(FEWEST_SWEEPS, Math.min(MOST_SWEEPS, Math.floor(UPDATES / voids.length)));
  // Plain sweeps go first and last, since they are the ones that remove roughness.
  for (let sweep = 0; sweep < sweeps; sweep++)
    relax(samples, columns, voids, sweep < 3 || sweep >= sweeps - 3 ? 1 : OVERSHOOT);
  for (const at of voids) samples[at] = Math.min(range[1], Math.max(range[0], samples[at]));
}
