import { bytesOf } from '../bytes.js';
import { joinAfter, quantise, type RasterFormat } from './raster.js';

/** Little-endian 16-bit samples, with no header. */
export const r16: RasterFormat = {
  quantised: true,
  mostSamples: Infinity,
  encode: ({ range }, values) => ({ bytes: bytesOf(quantise(values, range, new Uint16Array(values.length))) }),
  join: (_, strips) => joinAfter([], strips),
};
