import { convertIndexedToRgb, decode, type DecodedPng } from 'fast-png';
import { InputError } from '../../errors.js';
import type { Context, Decoded } from './heightmap.js';
import { unzlibWithin } from './inflate.js';
import { damaged, requireLength, requireSides, requireStart } from './limits.js';
import { decodeImage, type Pixels } from './image.js';

const SIGNATURE = '\x89PNG\r\n\x1a\n';

/** By colour type. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];

const MOST_PROFILE_BYTES = 2 ** 24;

/** The content of each chunk of a type. */
function chunksOf(bytes: Uint8Array, view: DataView, wanted: string): Uint8Array[] {
  const chunks: Uint8Array[] = [];
  for (let at = SIGNATURE.length, type = ''; type !== 'IEND';) {
    requireLength(bytes, at + 12);
    const end = at + 8 + view.getUint32(at);
    requireLength(bytes, end + 4);
    type = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    if (type === wanted) chunks.push(bytes.subarray(at + 8, end));
    at = end + 4;
  }
  return chunks;
}

/** fast-png unpacks whatever is there, and takes missing rows as black. So the amount is checked first. */
function requireWhole(bytes: Uint8Array): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  requireLength(bytes, 33);
  const [columns, rows, depth, isInterlaced] = [view.getUint32(16), view.getUint32(20), bytes[24], bytes[28] === 1];
  requireSides(columns, rows);
  if (isInterlaced && depth < 8)
    throw new InputError(`it is interlaced with ${depth} bits a pixel. Save it with 8 bits, or without interlacing.`);
  const least = rows * (1 + Math.ceil((columns * depth * CHANNELS[bytes[25]]) / 8));
  // Each row has a byte for its filter, and interlacing makes under twice as many rows.
  const length = unzlibWithin(chunksOf(bytes, view, 'IDAT'), least + (isInterlaced ? rows + 7 : 0));
  if (!(length >= least)) throw damaged(`its pixels take ${length} bytes, and ${columns}×${rows} need ${least}`);
  for (const profile of chunksOf(bytes, view, 'iCCP'))
    unzlibWithin([profile.subarray(profile.indexOf(0) + 2)], MOST_PROFILE_BYTES);
}

/** A palette's colours, or greys of under 8 bits, as bytes. */
function expand(png: DecodedPng): Pick<Pixels, 'channels' | 'data'> {
  const greys = 2 ** png.depth;
  const palette = png.palette ?? Array.from({ length: greys }, (_, level) => [(255 * level) / (greys - 1)]);
  return { channels: palette[0].length, data: convertIndexedToRgb({ ...png, palette }) };
}

export function readPng(bytes: Uint8Array, context: Context): Decoded {
  requireStart(bytes, 'a PNG', SIGNATURE);
  requireWhole(bytes);
  const png = decode(bytes, { checkCrc: true });
  const pixels =
    png.channels === 1 && (png.palette || png.depth < 8)
      ? expand(png)
      : { channels: png.channels, data: png.data as Pixels['data'], clear: png.transparency };
  return decodeImage({ columns: png.width, rows: png.height, ...pixels }, context);
}
