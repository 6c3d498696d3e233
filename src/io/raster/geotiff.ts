import { bytesOf, concatBytes, encodeText } from '../bytes.js';
import { KEY, METRE, PIXEL_IS_POINT, PROJECTED, USER_DEFINED } from '../heightmap/geo-keys.js';
import type { GeoKeys, Place } from '../heightmap/heightmap.js';
import { pointAt } from '../heightmap/locate.js';
import { joinAfter, type RasterLayout, type RasterFormat } from './raster.js';

type Values = Uint8Array | Uint16Array | Uint32Array | Float64Array;

type Entry = [tag: number, values: Values];

/** TIFF's numbers for ASCII, SHORT, LONG and DOUBLE, by their size in bytes. */
const TYPES: Record<number, number> = { 1: 2, 2: 3, 4: 4, 8: 12 };

/** A projected plane in metres that is tied to no place on Earth, with each sample standing at a point. */
const PLANE: GeoKeys = {
  [KEY.modelType]: PROJECTED,
  [KEY.rasterType]: PIXEL_IS_POINT,
  [KEY.projectedCrs]: USER_DEFINED,
  [KEY.linearUnits]: METRE,
};

/** North is −z. */
function placeOnPlane({ corner, spacing }: RasterLayout): Place {
  return { first: [corner[0], -corner[1]], across: [spacing, 0], down: [0, -spacing], geoKeys: PLANE };
}

function transformEntries(place: Place): Entry[] {
  const { across, down, geoKeys } = place;
  const [east, north] = geoKeys[KEY.rasterType] === PIXEL_IS_POINT ? place.first : pointAt(place, -0.5, -0.5);
  if (across[1] !== 0 || down[0] !== 0 || across[0] < 0)
    return [
      [34264, Float64Array.of(across[0], down[0], 0, east, across[1], down[1], 0, north, 0, 0, 0, 0, 0, 0, 0, 1)],
    ];
  return [
    [33550, Float64Array.of(across[0], -down[1], 0)],
    [33922, Float64Array.of(0, 0, 0, east, north, 0)],
  ];
}

function keyEntries(geoKeys: GeoKeys): Entry[] {
  const [directory, numbers]: number[][] = [[], []];
  let text = '';
  for (const [key, value] of Object.entries(geoKeys)) {
    if (typeof value === 'number') directory.push(Number(key), 0, 1, value);
    else if (typeof value === 'string') {
      directory.push(Number(key), 34737, value.length + 1, text.length);
      text += `${value.replace(/[^ -~]/g, '?')}|`;
    } else directory.push(Number(key), 34736, value.length, numbers.push(...value) - value.length);
  }
  // GDAL reads a vertical system only from revision 1.1.
  const revision = Number(KEY.verticalCrs in geoKeys);
  const entries: Entry[] = [];
  if (directory.length > 0) entries.push([34735, Uint16Array.of(1, 1, revision, directory.length / 4, ...directory)]);
  if (numbers.length > 0) entries.push([34736, Float64Array.from(numbers)]);
  // The text must end in a zero, be too long for its entry, and leave what follows on a multiple of 4.
  if (text) entries.push([34737, encodeText(`${text.padEnd(4 * Math.floor(text.length / 4) + 7)}\0`)]);
  return entries;
}

/** The directory's entries, in the order of their tags, for samples that start at byte `start`. */
function entriesOf(raster: RasterLayout, start: number): Entry[] {
  const { columns, rows, place = placeOnPlane(raster) } = raster;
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
    ...transformEntries(place),
    ...keyEntries(place.geoKeys),
  ];
}

function header(entries: Entry[]): Uint8Array {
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
