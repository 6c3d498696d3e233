import { GEOGRAPHIC, KEY, PIXEL_IS_POINT } from './geo-keys.js';
import type { Context, Decoded } from './heightmap.js';
import { damaged, requireSides } from './limits.js';
import { locate } from './locate.js';
import { readSamples, voidWhere } from './numbers.js';

const VOID = -32768;
const WGS_84 = { [KEY.modelType]: GEOGRAPHIC, [KEY.rasterType]: PIXEL_IS_POINT, [KEY.geographicCrs]: 4326 };

/** Metres in a degree of a great circle. */
const DEGREE = 111195;

/** An SRTM tile: a degree each way, as a square of big-endian int16, with its south-west corner in its name. */
export function readHgt(bytes: Uint8Array, { name, notes }: Context): Decoded {
  const side = Math.sqrt(bytes.length / 2);
  if (!Number.isInteger(side))
    throw damaged(`its ${bytes.length} bytes are no square of 16-bit samples, such as 1201² or 3601²`);
  requireSides(side, side);
  const map = { columns: side, rows: side, samples: readSamples(bytes, 'i2', true) };
  voidWhere(map.samples, VOID);
  const step = 1 / (side - 1);
  const corner = /([NS])(\d\d)_?([EW])(\d{3})/.exec(name.toUpperCase());
  if (!corner) {
    notes.push('Its name gives no corner, as N42E001.hgt does, so it has no place and is as wide as at the equator.');
    return { ...map, spacing: [DEGREE * step, DEGREE * step] };
  }
  const [south, west] = [1, 3].map((at) => ('NE'.includes(corner[at]) ? 1 : -1) * Number(corner[at + 1]));
  return locate(map, { first: [west, south + 1], across: [step, 0], down: [0, -step], geoKeys: WGS_84 }, notes);
}
