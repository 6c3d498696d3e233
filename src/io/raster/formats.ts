import { exr } from './exr.js';
import { geotiff } from './geotiff.js';
import { npy } from './npy.js';
import { png } from './png.js';
import { r16 } from './r16.js';
import type { RasterFormat } from './raster.js';

/** Every raster format, by its extension. */
export const rasterFormats = new Map<string, RasterFormat>(
  Object.entries({ npy, png, r16, raw: r16, exr, tif: geotiff, tiff: geotiff }),
);
