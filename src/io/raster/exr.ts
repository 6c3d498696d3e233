import { bytesOf, concatBytes, encodeText } from '../bytes.js';
import { joinAfter, type RasterFormat } from './raster.js';

/** In the alphabetical order that the format demands. Some importers take nothing but RGB. */
const CHANNELS = ['B', 'G', 'R'];

const [MAGIC, VERSION, FLOAT] = [20000630, 2, 2];

const integers = (...values: number[]): Uint8Array => bytesOf(Int32Array.from(values));
const floats = (...values: number[]): Uint8Array => bytesOf(Float32Array.from(values));

function attribute(name: string, type: string, ...parts: Uint8Array[]): Uint8Array {
  const value = concatBytes(parts);
  return concatBytes([encodeText(`${name}\0${type}\0`), integers(value.length), value]);
}

function header(columns: number, rows: number): Uint8Array {
  const zero = Uint8Array.of(0);
  const window = integers(0, 0, columns - 1, rows - 1);
  return concatBytes([
    integers(MAGIC, VERSION),
    attribute(
      'channels',
      'chlist',
      ...CHANNELS.flatMap((name) => [encodeText(`${name}\0`), integers(FLOAT, 0, 1, 1)]),
      zero,
    ),
    attribute('compression', 'compression', zero),
    attribute('dataWindow', 'box2i', window),
    attribute('displayWindow', 'box2i', window),
    attribute('lineOrder', 'lineOrder', zero),
    attribute('pixelAspectRatio', 'float', floats(1)),
    attribute('screenWindowCenter', 'v2f', floats(0, 0)),
    attribute('screenWindowWidth', 'float', floats(1)),
    zero,
  ]);
}

/** A scan line holds its row, its length, and then each channel's samples. Each of these is one 4-byte word. */
const wordsInLine = (columns: number): number => 2 + CHANNELS.length * columns;

/** Uncompressed scan lines of float32, with the real value in each of R, G and B. */
export const exr: RasterFormat = {
  quantised: false,
  mostSamples: Infinity,
  encode({ columns }, values, firstRow) {
    const [rows, words] = [values.length / columns, wordsInLine(columns)];
    const lines = new Float32Array(rows * words);
    const asIntegers = new Int32Array(lines.buffer);
    for (let row = 0; row < rows; row++) {
      asIntegers.set([firstRow + row, 4 * (words - 2)], row * words);
      const samples = values.subarray(row * columns, (row + 1) * columns);
      CHANNELS.forEach((_, channel) => lines.set(samples, row * words + 2 + channel * columns));
    }
    return { bytes: bytesOf(lines) };
  },
  join({ columns, rows }, strips) {
    const start = header(columns, rows);
    const offsets = BigUint64Array.from({ length: rows }, (_, row) =>
      BigInt(start.length + 8 * rows + 4 * row * wordsInLine(columns)),
    );
    return joinAfter([start, bytesOf(offsets)], strips);
  },
};
