// From a file's coordinates to metres, with north at the top.
import { InputError } from '../../errors.js';
import { formatFigure } from '../../format.js';
import { horizontalUnit, isWebMercator, KEY, numberOf, verticalUnit, withHeightsInMetres } from './geo-keys.js';
import type { Decoded, Place } from './heightmap.js';
import { flipRows, rescale, voidWhere } from './numbers.js';

/** Of WGS 84: the equator's radius in metres, and the square of the eccentricity. */
const [RADIUS, ECCENTRICITY_SQUARED] = [6378137, 0.00669437999014];

/** A minute of arc is 0.017°. Hardly any map in metres has cells so small. */
const LARGEST_CELL_IN_DEGREES = 0.02;

/** Files mark voids with these, and often do not say so. */
const USUAL_MARKS = [-9999, -32767, -32768, -99999];

type Pair = readonly [number, number];

export function pointAt({ first, across, down }: Place, column: number, row: number): Pair {
  return [first[0] + column * across[0] + row * down[0], first[1] + column * across[1] + row * down[1]];
}

const reversed = ([east, north]: Pair): Pair => [0 - east, 0 - north];

/** Reorders the samples so that columns run east and rows south, as nearly as their axes allow. */
function turnNorthUp({ columns, rows, samples }: Decoded, given: Place, notes: string[]): Place {
  let place = given;
  if (place.across[0] < 0) {
    for (let at = 0; at < samples.length; at += columns) samples.subarray(at, at + columns).reverse();
    place = { ...place, first: pointAt(place, columns - 1, 0), across: reversed(place.across) };
  }
  if (place.across[0] * place.down[1] > place.across[1] * place.down[0]) {
    flipRows(samples, columns);
    place = { ...place, first: pointAt(place, 0, rows - 1), down: reversed(place.down) };
  }
  const angle = (Math.atan2(place.across[1], place.across[0]) * 180) / Math.PI;
  if (Math.abs(angle) > 0.01) notes.push(`Its rows lie ${formatFigure(angle)}° from east, and are laid along x.`);
  return place;
}

function looksLikeDegrees({ columns, rows }: Decoded, place: Place): boolean {
  const corners = [pointAt(place, 0, 0), pointAt(place, columns - 1, rows - 1)];
  const cell = Math.hypot(...place.across);
  // A scan or a model of a small thing starts at the origin.
  const [west, south] = [corners[0][0], corners[1][1]];
  return (
    cell <= LARGEST_CELL_IN_DEGREES &&
    Math.hypot(west, south) > cell &&
    corners.every(([east, north]) => Math.abs(east) <= 361 && Math.abs(north) <= 91)
  );
}

/** Metres in a degree east and in a degree north. Another planet is taken as a sphere. */
function metresInDegrees(latitude: number, radius: number): Pair {
  const angle = (latitude * Math.PI) / 180;
  const flattened = Math.abs(radius / RADIUS - 1) < 0.001 ? ECCENTRICITY_SQUARED : 0;
  const squeeze = 1 - flattened * Math.sin(angle) ** 2;
  const degree = (radius * Math.PI) / 180 / Math.sqrt(squeeze);
  return [degree * Math.cos(angle), (degree * (1 - flattened)) / squeeze];
}

/** Metres in a unit east and in a unit north, at the map's middle. */
function groundScale(map: Decoded, place: Place, notes: string[]): Pair {
  const stated = horizontalUnit(place.geoKeys);
  const unit = stated ?? (looksLikeDegrees(map, place) ? 'degrees' : 1);
  if (stated === undefined)
    notes.push(`It states no coordinate system, so its cells are taken to be in ${unit === 1 ? 'metres' : unit}.`);
  const [, north] = pointAt(place, (map.columns - 1) / 2, (map.rows - 1) / 2);
  if (unit === 'degrees') {
    if (!(Math.abs(north) < 90))
      throw new InputError(`it is in degrees, and lies at latitude ${north}. Give it its real coordinate system.`);
    notes.push(`Degrees became metres at its middle latitude, ${formatFigure(north, 4)}°.`);
    return metresInDegrees(north, numberOf(place.geoKeys, KEY.semiMajorAxis) || RADIUS);
  }
  if (!isWebMercator(place.geoKeys)) return [unit, unit];
  const scale = 1 / Math.cosh(north / RADIUS);
  notes.push(`Web Mercator's cells became metres on the ground at its middle: ${formatFigure(scale)} times as long.`);
  return [scale, scale];
}

/** For a file that names no mark for voids. */
export function voidUsualMarks(samples: Float32Array, notes: string[]): void {
  let lowest = Infinity;
  for (let at = 0; at < samples.length; at++) if (samples[at] < lowest) lowest = samples[at];
  if (!USUAL_MARKS.includes(lowest)) return;
  voidWhere(samples, lowest);
  notes.push(`It names no value for voids, and ${lowest} is taken as one.`);
}

/** Gives a map its place, and its cells and heights in metres. `heightUnit` is in metres, if the file says. */
export function locate(map: Decoded, given: Place, notes: string[], heightUnit?: number): Decoded {
  const place = turnNorthUp(map, given, notes);
  const scale = groundScale(map, place, notes);
  const [x, z] = [place.across, place.down].map(([east, north]) => Math.hypot(east * scale[0], north * scale[1]));
  if (!(x > 0 && z > 0 && Number.isFinite(x + z + place.first[0] + place.first[1])))
    throw new InputError(`its cells are ${x} by ${z}, from ${place.first.join(', ')}. Give it a real size and place.`);
  const located = { ...map, spacing: [x, z] as const, place };
  if (map.top) return located;

  const cellUnit = horizontalUnit(place.geoKeys);
  const isInFeet = typeof cellUnit === 'number' && Math.abs(cellUnit - 0.3048) < 0.001;
  const stated = map.encoded ? 1 : (heightUnit ?? verticalUnit(place.geoKeys));
  const unit = stated ?? (isInFeet ? cellUnit : 1);
  if (unit === 1) return located;
  notes.push(
    stated
      ? `Its heights were in units of ${formatFigure(unit, 4)} m, and became metres.`
      : 'Its cells are in feet, so its heights are taken as feet too, and became metres. If they were metres, give its range.',
  );
  rescale(map.samples, unit);
  return { ...located, place: { ...place, geoKeys: withHeightsInMetres(place.geoKeys) } };
}
