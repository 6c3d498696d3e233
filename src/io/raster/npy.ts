import { bytesOf, encodeText } from '../bytes.js';
import { joinAfter, type RasterFormat } from './raster.js';

/** The start of a NumPy file, format 1.0, for little-endian float32 in shape (rows, columns). The samples follow it. */
function npyHeader(columns: number, rows: number): Uint8Array {
  const PREFIX_BYTES = 10;
  const description = `{'descr': '<f4', 'fortran_order': False, 'shape': (${rows}, ${columns}), }`;
  // The samples must start on a multiple of 64 bytes, after a newline.
  const length = Math.ceil((PREFIX_BYTES + description.length + 1) / 64) * 64 - PREFIX_BYTES;
  return Uint8Array.of(
    0x93,
    ...encodeText('NUMPY'),
    1,
    0,
    length & 255,
    length >> 8,
    ...encodeText(`${description.padEnd(length - 1)}\n`),
  );
}

export const npy: RasterFormat = {
  quantised: false,
  mostSamples: Infinity,
  encode: (_, values) => ({ bytes: bytesOf(values) }),
  join: ({ columns, rows }, strips) => joinAfter([npyHeader(columns, rows)], strips),
};
