// TIFF 6.0, section 13. geotiff.js unpacks LZW into a list with no bound, which a large strip or a damaged one overflows.
import { damaged } from './limits.js';

const [CLEAR, END, FIRST_FREE, CODES] = [256, 257, 258, 4096];

/** Unpacks until `dst` is full or the codes end, and returns the length. */
export function unpackLzw(packed: Uint8Array, dst: Uint8Array): number {
  // Each code past END stands for some bytes that are already in `dst`.
  const [starts, lengths] = [new Uint32Array(CODES), new Uint32Array(CODES)];
  let [free, width, to] = [FIRST_FREE, 9, 0];
  for (let bit = 0; bit + width <= 8 * packed.length && to < dst.length;) {
    const at = Math.floor(bit / 8);
    const word = (packed[at] << 16) | (packed[at + 1] << 8) | packed[at + 2];
    const code = (word >> (24 - width - (bit - 8 * at))) & ((1 << width) - 1);
    bit += width;
    if (code === END) break;
    if (code === CLEAR) {
      free = FIRST_FREE;
      width = 9;
      continue;
    }
    if (code >= free) throw damaged('its LZW codes make no sense');
    const start = to;
    if (code < CLEAR) dst[to++] = code;
    else
      for (let from = starts[code], end = from + lengths[code]; from < end && to < dst.length;) dst[to++] = dst[from++];
    // The next code is these bytes and the one that will follow them.
    if (free < CODES) {
      starts[free] = start;
      lengths[free++] = to - start + 1;
    }
    if (free === 1 << width && width < 12) width++;
  }
  return to;
}
