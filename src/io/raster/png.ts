// PNG encoders take a picture whole, on one thread, and compressing it takes longer than computing it. Here each strip
// is compressed alone and ends on a byte, so that the strips in order are one zlib stream (RFC 1950 and 1951).
import adler32 from 'adler-32';
import crc32 from 'crc-32';
import { Deflate } from 'fflate';
import { concatBytes, encodeText } from '../bytes.js';
import { quantise, type EncodedStrip, type RasterLayout, type RasterFormat } from './raster.js';

interface PngStrip extends EncodedStrip {
  /** The length and Adler-32 of its rows before they were compressed. */
  readonly length: number;
  readonly adler: number;
  readonly isLast: boolean;
}

const SIGNATURE = Uint8Array.of(0x89, ...encodeText('PNG\r\n\x1a\n'));
const ZLIB_HEADER = Uint8Array.of(0x78, 0x5e);

/** PNG's numbers for the filters that subtract the pixel to the left, and the pixel above. */
const [SUB, UP] = [1, 2];

/** PNG's numbers for grey, RGB and RGBA, by the count of channels. */
const COLOR_TYPES = { 1: 0, 3: 2, 4: 6 };

const bigEndian = (value: number): Uint8Array => Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);

function* chunk(type: string, ...data: Uint8Array[]): Iterable<Uint8Array> {
  const checked = [encodeText(type), ...data];
  yield bigEndian(data.reduce((sum, part) => sum + part.length, 0));
  yield* checked;
  yield bigEndian(checked.reduce((crc, part) => crc32.buf(part, crc), 0));
}

function pixelBytes({ bits, range }: RasterLayout, values: Float32Array): Uint8Array {
  if (bits === 8) return quantise(values, range, new Uint8Array(values.length));
  const levels = quantise(values, range, new Uint16Array(values.length));
  for (let at = 0; at < levels.length; at++) levels[at] = (levels[at] << 8) | (levels[at] >> 8);
  return new Uint8Array(levels.buffer);
}

/** Each row as its difference from the one above. The first has none above it in this strip, so it looks left. */
function filterRows(pixels: Uint8Array, rowBytes: number, bytesPerPixel: number): Uint8Array {
  const filtered = new Uint8Array(pixels.length + pixels.length / rowBytes);
  for (let start = 0, to = 0; start < pixels.length; start += rowBytes) {
    const back = start === 0 ? bytesPerPixel : rowBytes;
    filtered[to++] = start === 0 ? SUB : UP;
    for (let at = start; at < start + rowBytes; at++) filtered[to++] = pixels[at] - (at < back ? 0 : pixels[at - back]);
  }
  return filtered;
}

/** The Adler-32 of what came `before` and then a strip. The sum of the bytes before adds to each of its running sums. */
function extendAdler(before: number, { adler, length }: PngStrip): number {
  const MODULUS = 65521;
  const sumBefore = (before & 0xffff) - 1 + MODULUS;
  const sum = ((adler & 0xffff) + sumBefore) % MODULUS;
  const sumOfSums = ((before >>> 16) + (adler >>> 16) + length * sumBefore) % MODULUS;
  return (sumOfSums << 16) | sum;
}

/** Grey, RGB or RGBA. */
export const png: RasterFormat<PngStrip> = {
  quantised: true,
  mostSamples: 16385 ** 2,
  encode(raster, values, firstRow) {
    const pixels = pixelBytes(raster, values);
    const rows = values.length / raster.channels / raster.columns;
    const filtered = filterRows(pixels, pixels.length / rows, pixels.length / rows / raster.columns);
    const isLast = firstRow + rows === raster.rows;
    const parts: Uint8Array[] = [];
    // Level 3 takes a third longer, for a file that is about 5% smaller.
    const deflate = new Deflate({ level: 1 }, (part) => parts.push(part));
    deflate.push(filtered, isLast);
    if (!isLast) deflate.flush(true);
    return { bytes: concatBytes(parts), length: filtered.length, adler: adler32.buf(filtered), isLast };
  },
  async *join({ columns, rows, channels, bits = 16 }, strips) {
    const depthAndColorType = [bits, COLOR_TYPES[channels]];
    yield SIGNATURE;
    yield* chunk('IHDR', bigEndian(columns), bigEndian(rows), Uint8Array.of(...depthAndColorType, 0, 0, 0));
    let [lead, adler] = [[ZLIB_HEADER], 1];
    for await (const strip of strips) {
      adler = extendAdler(adler, strip);
      yield* chunk('IDAT', ...lead, strip.bytes, ...(strip.isLast ? [bigEndian(adler)] : []));
      lead = [];
    }
    yield* chunk('IEND');
  },
};
