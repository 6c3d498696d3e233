import { concatBytes } from '../bytes.js';
import { bytesOf, joinAfter, type Raster, type RasterFormat } from './raster.js';

type Values = Uint16Array | Uint32Array | Float64Array;

/** TIFF's numbers for SHORT, LONG and DOUBLE, by their size in bytes. */
const TYPES: Record<number, number> = { 2: 3, 4: 4, 8: 12 };

const USER_DEFINED = 32767;

/** A projected plane in metres that is tied to no place on Earth, with each sample standing at a point. */
const GEO_KEYS = [
  [1024, 1], // GTModelType: projected
  [1025, 2], // GTRasterType: PixelIsPoint
  [3072, USER_DEFINED], // ProjectedCRS
  [3076, 9001], // ProjLinearUnits: metre
];

/** The directory's entries, in the order of their tags, for samples that start at byte `start`. */
function entriesOf({ columns, rows, corner, spacing }: Raster, start: number): [number, Values][] {
  const short = (...values: number[]): Values => Uint16Array.from(values);
  return [
    [256, Uint32Array.of(columns)],
    [257, Uint32Array.of(rows)],
    [258, short(32)], // bits a sample
    [259, short(1)], // no compression
    [262, short(1)], // black is zero
    [273, new Uint32Array(rows).map((_, row) => start + 4 * columns * row)],
    [277, short(1)], // samples a pixel
    [278, Uint32Array.of(1)], // rows a strip
    [279, new Uint32Array(rows).fill(4 * columns)],
    [339, short(3)], // floating point
    [33550, Float64Array.of(spacing, spacing, 0)],
    // North is −z.
    [33922, Float64Array.of(0, 0, 0, corner[0], -corner[1], 0)],
    [34735, short(1, 1, 0, GEO_KEYS.length, ...GEO_KEYS.flatMap(([key, value]) => [key, 0, 1, value]))],
  ];
}

function header(entries: [number, Values][]): Uint8Array {
  const long: Uint8Array[] = [];
  let next = 16 + 12 * entries.length;
  const directory = entries.flatMap(([tag, values]) => {
    // A value of up to four bytes stands in its entry. A longer one follows the directory, and the entry points to it.
    let place = values[0];
    if (values.byteLength > 4) {
      long.push(bytesOf(values));
      place = next;
      next += values.byteLength;
    }
    return [Uint16Array.of(tag, TYPES[values.BYTES_PER_ELEMENT]), Uint32Array.of(values.length, place)].map(bytesOf);
  });
  return concatBytes([
    bytesOf(Uint16Array.of(0x4949, 42, 8, 0, entries.length)),
    ...directory,
    new Uint8Array(6),
    ...long,
  ]);
}

/** Float32 in one-row strips, so that it streams. */
export const geotiff: RasterFormat = {
  quantised: false,
  // Offsets have 32 bits.
  mostSamples: 1e9,
  encode: (_, values) => ({ bytes: bytesOf(values) }),
  join: (raster, strips) => joinAfter([header(entriesOf(raster, header(entriesOf(raster, 0)).length))], strips),
};
