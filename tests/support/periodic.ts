import { fbm, NOISES, recipeOf } from './recipes.js';

export const ALL_NOISES = [...NOISES, 'cellular'];

/** The extent of `recipeOf`, so that a grid's first and last columns are one period apart. */
export const PERIOD = 40;

/** Keys to lay over a layer of noise, which between them take every method of the planner. */
export const PERIODIC_SHAPES = {
  plain: {},
  'damped ridges': { shape: 'ridged', damping: 1 },
  'rotated and stretched': { rotation: 33, stretch: 1.7, wavelength: 13, lacunarity: 1.7 },
  'longer than the period': { rotation: -120, stretch: 0.8, wavelength: 300 },
};

/** Its grid is one period each way. */
export function periodicRecipe(layers, rest = {}) {
  return recipeOf(layers, { period: PERIOD, grid: { size: 41, extent: PERIOD }, ...rest });
}

export const PERIODIC_WAVES = { kind: 'waves', count: 3, wavelengthScale: 17, sharpness: 0.7, rotation: 25 };

/** Every noise, upright and turned, and waves. */
export const PERIODIC = periodicRecipe([
  ...ALL_NOISES.flatMap((noise) => [
    fbm(noise, { wavelength: 15, octaves: 3 }),
    fbm(noise, { ...PERIODIC_SHAPES['rotated and stretched'], octaves: 3 }),
  ]),
  PERIODIC_WAVES,
]);

/** Float64 allows so many cells only in octaves that are a small part of the amplitude bound, hence the offset. */
export const REMOTE = periodicRecipe(
  [{ offset: 50 }, { rotation: 30 }, { noise: 'cellular' }].map((keys) =>
    fbm('value', { wavelength: 3.7, octaves: 1, amplitude: 1, ...keys }),
  ),
  { gate: false, grid: { size: 41, extent: PERIOD, center: [2e10, -3e10] } },
);

/** The largest difference between opposite edges of a square grid, with `width` numbers to a vertex. */
export function seamOf(values, width = 1) {
  const side = Math.sqrt(values.length / width);
  const gaps = Array.from({ length: side * width }, (_, n) => {
    const inRow = Math.floor(n / width) * side * width + (n % width);
    return [values[n] - values[n + (side - 1) * side * width], values[inRow] - values[inRow + (side - 1) * width]];
  });
  return Math.max(...gaps.flat().map(Math.abs));
}
