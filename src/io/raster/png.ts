import { encode } from 'fast-png';
import { quantise, type RasterFormat } from './raster.js';

/** 16-bit grey, or 8-bit colour for three channels. The encoder takes the picture whole. */
export const png: RasterFormat = {
  quantised: true,
  mostSamples: 16385 ** 2,
  async *write({ columns: width, rows: height, channels, range, strips }) {
    const data = channels === 1 ? new Uint16Array(width * height) : new Uint8Array(channels * width * height);
    let at = 0;
    for await (const strip of strips) quantise(strip, range, data.subarray(at, (at += strip.length)));
    yield encode({ width, height, data, channels, depth: channels === 1 ? 16 : 8 });
  },
};
