import { bytesOf, quantise, type RasterFormat } from './raster.js';

/** Little-endian 16-bit samples, with no header. */
export const r16: RasterFormat = {
  quantised: true,
  mostSamples: Infinity,
  async *write({ range, strips }) {
    for await (const strip of strips) yield bytesOf(quantise(strip, range, new Uint16Array(strip.length)));
  },
};
