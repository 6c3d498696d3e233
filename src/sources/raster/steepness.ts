import type { Point } from '../region.js';
import type { Raster } from './raster.js';

/** Ground of this slope, as rise over run, counts as wholly steep. */
const STEEP = 0.8;

/** Even the gentlest land that is not water counts this much. */
const LEAST = 0.04;

const made = new WeakMap<Float32Array, { key: string; steepness: Raster }>();

/** Clears the samples around each corner of four equal heights, which is how a map shows still water. */
function clearLakes({ columns, rows, samples }: Raster, shares: Float32Array): void {
  for (let row = 1; row < rows; row++) {
    for (let column = 1, at = row * columns + 1; column < columns; column++, at++) {
      const height = samples[at];
      if (height !== samples[at - 1] || height !== samples[at - columns] || height !== samples[at - columns - 1])
        continue;
      // One more on each side, so that the cubics between them are 0 all over the water.
      for (let line = Math.max(0, row - 2); line < Math.min(rows, row + 2); line++)
        for (let n = Math.max(0, column - 2); n < Math.min(columns, column + 2); n++) shares[line * columns + n] = 0;
    }
  }
}

/** For each sample, from 0 on water to 1 on steep ground. `scale` takes samples to heights. */
export function steepnessOf(raster: Raster, spacing: Point, scale: number): Raster {
  const { columns, rows, samples } = raster;
  const [perX, perZ] = spacing.map((cell) => Math.abs(scale) / cell / STEEP);
  const key = `${columns} ${perX} ${perZ}`;
  const known = made.get(samples);
  if (known?.key === key) return known.steepness;
  const shares = new Float32Array(samples.length);
  for (let row = 0; row < rows; row++) {
    const [above, below] = [Math.max(0, row - 1), Math.min(rows - 1, row + 1)];
    for (let column = 0; column < columns; column++) {
      const left = Math.max(0, column - 1);
      const right = Math.min(columns - 1, column + 1);
      const across = (perX * (samples[row * columns + right] - samples[row * columns + left])) / (right - left);
      const down = (perZ * (samples[below * columns + column] - samples[above * columns + column])) / (below - above);
      shares[row * columns + column] = Math.min(1, LEAST + Math.sqrt(across * across + down * down));
    }
  }
  clearLakes(raster, shares);
  const steepness = { columns, rows, samples: shares, plain: true };
  made.set(samples, { key, steepness });
  return steepness;
}
