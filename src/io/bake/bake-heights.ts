// Bakes heights that no recipe gives, by making them a height map layer.
import * as z from 'zod';
import { InputError } from '../../errors.js';
import { createField, requireField, type Field } from '../../field/field.js';
import { columnX, resolveGrid, rowZ, type Grid } from '../../field/grid.js';
import { limits } from '../../recipe/limits.js';
import { sidesOf, type GridSize } from '../../recipe/overrides.js';
import type { RecipeInput } from '../../recipe/schema.js';
import { show, validate } from '../../recipe/validate.js';
import { gridSize, length, pair } from '../../recipe/values.js';
import { bakeField, optionsSchema as bakeSchema, type Baked, type BakeOptions } from './bake.js';
import { placeOnEarth } from './from-heightmap.js';

export interface BakeHeightsOptions extends Omit<BakeOptions, 'device' | 'gate'> {
  /**
   * The terrain that the heights were edited from. It gives the colours, the materials, the scatter, any place on Earth,
   * and the defaults of `size`, `extent` and `center`. Without it, `size` and `extent` are needed.
   */
  field?: Field;
}

const optionsSchema = bakeSchema.omit({ device: true, gate: true }).extend({
  field: z.unknown().optional(),
  size: gridSize.optional(),
  extent: length.optional(),
  center: pair.optional(),
});

/** No file has this name, so it is none of the field's own sources. */
const SOURCE = '<heights>';

function requireHeights(heights: ArrayLike<number>, [columns, rows]: readonly number[]): void {
  const given: unknown = heights;
  if (!Array.isArray(given) && !ArrayBuffer.isView(given))
    throw new InputError(`heights is ${show(heights)}. Give a flat array of numbers, row by row.`);
  if (heights.length !== columns * rows)
    throw new InputError(
      `heights has ${heights.length} numbers, and a size of ${columns}×${rows} takes ${columns * rows}. Give the size that they were made with, and one flat array.`,
    );
  for (let at = 0; at < heights.length; at++) {
    if (!Number.isFinite(heights[at]) || Math.abs(heights[at]) > limits.largest)
      throw new InputError(
        `heights[${at}], in column ${at % columns} of row ${Math.floor(at / columns)}, is ${show(heights[at])}. Give a number within ±${limits.largest.toExponential()}.`,
      );
  }
}

/** With one more sample on every side, where the slope goes on, so that the border has its true normals. */
function withMargin(heights: ArrayLike<number>, { columns, rows }: Grid): Float32Array {
  const width = columns + 2;
  const samples = new Float32Array(width * (rows + 2));
  const extend = (at: number, inwards: number): void => {
    samples[at] = 2 * samples[at + inwards] - samples[at + 2 * inwards];
  };
  for (let row = 0; row < rows; row++) {
    const start = (row + 1) * width;
    for (let column = 0; column < columns; column++) samples[start + 1 + column] = heights[row * columns + column];
    extend(start, 1);
    extend(start + width - 1, -1);
  }
  for (let column = 0; column < width; column++) {
    extend(column, width);
    extend((rows + 1) * width + column, -width);
  }
  return samples;
}

function fieldOfHeights(heights: ArrayLike<number>, { field, ...given }: BakeHeightsOptions): Field {
  if (field !== undefined) requireField(field);
  const {
    size = field?.recipe.grid.size,
    extent = field?.recipe.grid.extent,
    center = field?.recipe.grid.center ?? [0, 0],
  } = given;
  if (size === undefined || extent === undefined)
    throw new InputError(
      `${size === undefined ? 'size' : 'extent'} is missing. Give the heights' size and extent, or the field that they came from.`,
    );
  requireHeights(heights, sidesOf(size as GridSize));

  const original = field ?? createField({ version: 1, layers: [] });
  const grid = resolveGrid(original, { size, extent, center });
  const { columns, rows, spacing } = grid;
  const raster = {
    columns: columns + 2,
    rows: rows + 2,
    samples: withMargin(heights, grid),
    spacing: [spacing, spacing] as const,
    place: placeOnEarth(original, [columnX(grid, -1), rowZ(grid, -1)], spacing),
  };
  // Materials may read an erosion's sediment and water, so eroded land stays beneath.
  const beneath = original.finished.eroded ? original.recipe.layers : [];
  const layer = {
    kind: 'heightmap',
    source: SOURCE,
    center,
    beyond: 'extend',
    blend: beneath.length > 0 ? 'replace' : 'add',
  };
  const recipe = {
    ...original.recipe,
    gate: undefined,
    curve: undefined,
    period: undefined,
    grid: { size, extent, center },
    layers: [...beneath, layer],
  };
  return createField(recipe as RecipeInput, { rasters: { ...original.rasters, [SOURCE]: raster } });
}

/**
 * Exports your own heights, as `bake` does a field's. They lie row by row, the northern first, as `generateGrid` gives them.
 *
 * @example
 * const { files, settings } = await bakeHeights(heights, 'dug.png', { size: 1009, extent: 2000, engine: 'unreal' });
 */
export async function bakeHeights(
  heights: ArrayLike<number>,
  name: string,
  options: BakeHeightsOptions = {},
): Promise<Baked> {
  validate(optionsSchema, options, 'the options');
  return bakeField(fieldOfHeights(heights, options), name, options, true);
}
