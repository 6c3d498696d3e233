import { InputError } from '../errors.js';
import { show } from '../recipe/validate.js';
import { figuresOf } from '../sources/raster/pyramid.js';
import type { Raster, Rasters } from '../sources/raster/raster.js';

function faultOf({ columns, rows, samples, spacing }: Raster): string | undefined {
  if (![columns, rows].every((side) => Number.isInteger(side) && side >= 2))
    return `has ${show(columns)} columns and ${show(rows)} rows. Give at least 2 of each.`;
  if (!(samples instanceof Float32Array) || samples.length !== columns * rows)
    return `needs "samples": a Float32Array of ${columns * rows}, row by row.`;
  if (spacing && !(spacing.length === 2 && spacing.every((cell) => cell > 0 && cell < Infinity)))
    return 'has a "spacing" that is not two lengths. Give [x, z], or leave it out.';
  if (!Number.isFinite(figuresOf({ columns, rows, samples }).usualStep))
    return 'has samples that are not finite. Fill its voids, as readHeightmap does.';
  return undefined;
}

/** The caller's raster for a recipe's `source`. */
export function checkedRaster(rasters: Rasters, source: string): Raster {
  if (!Object.hasOwn(rasters, source)) {
    throw new InputError(
      `the source ${JSON.stringify(source)} has not been read. Read it with terrawave/io, and pass it in ` +
        'createField(recipe, { rasters }).',
    );
  }
  const fault = faultOf({ ...rasters[source] });
  if (fault) throw new InputError(`the raster ${JSON.stringify(source)} ${fault}`);
  return rasters[source];
}
