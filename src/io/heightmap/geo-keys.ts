// The few of GeoTIFF's keys that say how long things are. The rest are only carried from the file in to the file out.
import type { GeoKeys } from './heightmap.js';

export const KEY = {
  modelType: 1024,
  rasterType: 1025,
  citation: 1026,
  geographicCrs: 2048,
  semiMajorAxis: 2057,
  projectedCrs: 3072,
  projectedCitation: 3073,
  linearUnits: 3076,
  linearUnitSize: 3077,
  verticalCrs: 4096,
  verticalCitation: 4097,
  verticalUnits: 4099,
} as const;

export const [PROJECTED, GEOGRAPHIC, USER_DEFINED] = [1, 2, 32767];
export const PIXEL_IS_POINT = 2;
export const METRE = 9001;

const [FOOT, SURVEY_FOOT] = [0.3048, 1200 / 3937];

/** Metres in each of EPSG's units. */
const UNITS: Record<number, number | undefined> = { [METRE]: 1, 9002: FOOT, 9003: SURVEY_FOOT, 9036: 1000 };

/** Metres in the unit of EPSG's vertical systems for North America that are in feet. */
const VERTICAL_SYSTEMS: Record<number, number | undefined> = {
  5702: SURVEY_FOOT,
  6360: SURVEY_FOOT,
  8228: FOOT,
};

/** How GDAL and ArcGIS store the text of a .prj file in a GeoTIFF. */
const WKT_PREFIX = 'ESRI PE String = ';

export function keysOfWkt(wkt: string): GeoKeys {
  return { [KEY.modelType]: USER_DEFINED, [KEY.projectedCitation]: WKT_PREFIX + wkt };
}

function textOf(keys: GeoKeys, key: number): string {
  const value = keys[key];
  return typeof value === 'string' ? value : '';
}

export function numberOf(keys: GeoKeys, key: number): number {
  const value = keys[key];
  return typeof value === 'number' ? value : typeof value === 'object' ? value[0] : NaN;
}

/** The horizontal and the vertical part of the keys' well-known text, or nothing. */
function wktOf(keys: GeoKeys): string[] {
  return (textOf(keys, KEY.projectedCitation).split(WKT_PREFIX)[1] ?? '').split(/VERT_?CR?S\[/);
}

function lastUnitIn(wkt = ''): number | undefined {
  const last = [...wkt.matchAll(/UNIT\["[^"]*",\s*([\d.eE+-]+)/g)].at(-1);
  return last && Number(last[1]);
}

/** Metres in a unit that has such a name, as in "US colorStatistics foot" or "NAD83 / Idaho East (ftUS)". */
export function unitNamed(name = ''): number | undefined {
  if (/ftUS|us-ft|colorStatistics.f|foot_us/i.test(name)) return SURVEY_FOOT;
  if (/\b(ft|foot|feet)\b/i.test(name)) return FOOT;
  return /^(m|met(re|er)s?)$/i.test(name) ? 1 : undefined;
}

/** Metres in a unit of east and north, or `degrees`, or nothing if the keys do not say. */
export function horizontalUnit(keys: GeoKeys): number | 'degrees' | undefined {
  const [wkt] = wktOf(keys);
  const model = numberOf(keys, KEY.modelType);
  if (model === GEOGRAPHIC) return 'degrees';
  if (wkt && model !== PROJECTED)
    return /GEOGCR?S\[/.test(wkt) && !/PROJCR?S\[/.test(wkt) ? 'degrees' : lastUnitIn(wkt);
  const [citation] = (textOf(keys, KEY.projectedCitation) + textOf(keys, KEY.citation)).split(' + ');
  return (
    UNITS[numberOf(keys, KEY.linearUnits)] ??
    (numberOf(keys, KEY.linearUnitSize) || unitNamed(citation)) ??
    (model === PROJECTED ? 1 : undefined)
  );
}

/** Metres in a unit of height, or nothing if the keys do not say. */
export function verticalUnit(keys: GeoKeys): number | undefined {
  const citation = textOf(keys, KEY.verticalCitation) || textOf(keys, KEY.citation).split(' + ')[1];
  return (
    UNITS[numberOf(keys, KEY.verticalUnits)] ??
    VERTICAL_SYSTEMS[numberOf(keys, KEY.verticalCrs)] ??
    unitNamed(citation) ??
    lastUnitIn(wktOf(keys)[1]) ??
    (KEY.verticalCrs in keys ? 1 : undefined)
  );
}

/** The keys for heights that have been turned into metres. */
export function withHeightsInMetres(keys: GeoKeys): GeoKeys {
  const horizontal = Object.entries(keys).filter(([key]) => Number(key) < KEY.verticalCrs);
  const [wkt, vertical] = wktOf(keys);
  return {
    ...Object.fromEntries(horizontal),
    ...(vertical && keysOfWkt(wkt.replace(/^COMPD_CS\["[^"]*",|,\s*$/g, ''))),
    [KEY.verticalUnits]: METRE,
  };
}

/** The coordinate system's number in the EPSG registry, if the keys give one. */
export function epsgOf(keys: GeoKeys): number | undefined {
  const code = numberOf(keys, numberOf(keys, KEY.modelType) === GEOGRAPHIC ? KEY.geographicCrs : KEY.projectedCrs);
  return code < USER_DEFINED ? code : undefined;
}

export function isWebMercator(keys: GeoKeys): boolean {
  const names = textOf(keys, KEY.projectedCitation) + textOf(keys, KEY.citation);
  return epsgOf(keys) === 3857 || /Pseudo.Mercator|Web_Mercator/.test(names);
}

/** From a GeoTIFF's three tags. An entry is a key, the tag that holds its value or 0, a count, and a value or an index. */
export function parseGeoKeys(directory: ArrayLike<number> = [], numbers: ArrayLike<number> = [], text = ''): GeoKeys {
  const keys: Record<number, GeoKeys[number]> = {};
  for (let at = 4; at <= 4 * directory[3] && at + 4 <= directory.length; at += 4) {
    const [key, tag, count, value] = [0, 1, 2, 3].map((part) => directory[at + part]);
    if (tag === 0) keys[key] = value;
    if (tag === 34736) keys[key] = Array.from(numbers).slice(value, value + count);
    if (tag === 34737) keys[key] = text.slice(value, value + count - 1);
  }
  return keys;
}
