import { GeoTIFF, type GeoTIFFImage } from 'geotiff';
import { KEY, numberOf, parseGeoKeys, PIXEL_IS_POINT, unitNamed } from './geo-keys.js';
import type { Context, Decoded, Place } from './heightmap.js';
import { damaged, requireLength, requireSides, requireStart } from './limits.js';
import { locate, pointAt, voidUsualMarks } from './locate.js';
import { rescale, voidWhere } from './numbers.js';
import { decodeImage } from './image.js';
import { readBands, sampleTypeOf } from './tiff-blocks.js';

/** geotiff.js reads a directory in pieces of up to this size, without knowing where the file ends. */
const READ_AHEAD = 2 ** 21;

const [RGB, PALETTE] = [2, 3];

async function openImage(bytes: Uint8Array): Promise<GeoTIFFImage> {
  const slice = ({ offset, length }: { offset: number; length: number }): ArrayBuffer => {
    requireLength(bytes, offset + Math.max(1, length - READ_AHEAD));
    return new Uint8Array(bytes.subarray(offset, offset + length)).buffer;
  };
  const source = { fetch: (slices: Parameters<typeof slice>[0][]) => Promise.resolve(slices.map(slice)) };
  return (await GeoTIFF.fromSource(source as Parameters<typeof GeoTIFF.fromSource>[0])).getImage();
}

async function placeOf({ fileDirectory: tags }: GeoTIFFImage): Promise<Place | undefined> {
  const geoKeys = parseGeoKeys(
    await tags.loadValue('GeoKeyDirectory'),
    await tags.loadValue('GeoDoubleParams'),
    await tags.loadValue('GeoAsciiParams'),
  );
  const matrix = await tags.loadValue('ModelTransformation');
  const [scale, tie] = [await tags.loadValue('ModelPixelScale'), await tags.loadValue('ModelTiepoint')];
  // Raster coordinates count from a pixel's corner, unless the samples stand at points.
  const half = numberOf(geoKeys, KEY.rasterType) === PIXEL_IS_POINT ? 0 : 0.5;
  const tied = (place: Place, column: number, row: number): Place => ({
    ...place,
    first: pointAt(place, half - column, half - row),
  });
  if (scale && tie)
    return tied({ first: [tie[3], tie[4]], across: [scale[0], 0], down: [0, -scale[1]], geoKeys }, tie[0], tie[1]);
  if (!matrix) return undefined;
  return tied(
    { first: [matrix[3], matrix[7]], across: [matrix[0], matrix[4]], down: [matrix[1], matrix[5]], geoKeys },
    0,
    0,
  );
}

/** What turns stored numbers into heights, and metres in the unit of those, if the file says. */
async function scalingOf(
  image: GeoTIFFImage,
  place?: Place,
): Promise<{ scale: number; offset: number; unit?: number }> {
  const { SCALE, OFFSET, UNITTYPE } = ((await image.getGDALMetadata(0)) ?? {}) as Record<string, string | undefined>;
  // With a vertical coordinate system, the third axis of the transform does this.
  const step = place?.geoKeys[KEY.verticalCrs] && (await image.fileDirectory.loadValue('ModelPixelScale'))?.[2];
  const tie = await image.fileDirectory.loadValue('ModelTiepoint');
  const [scale, offset] = step && tie ? [step, tie[5] - tie[2] * step] : [1, 0];
  return { scale: Number(SCALE ?? scale), offset: Number(OFFSET ?? offset), unit: unitNamed(UNITTYPE) };
}

async function readHeights(bytes: Uint8Array, image: GeoTIFFImage, mark: number | undefined): Promise<Float32Array> {
  const samples = new Float32Array(image.getWidth() * image.getHeight());
  const extra = await image.fileDirectory.loadValue('ExtraSamples');
  if (image.getSamplesPerPixel() === 2 && extra?.[0]) {
    // The second band is alpha, as gdalwarp adds it.
    const pairs = new Float32Array(2 * samples.length);
    await readBands(bytes, image, pairs, 2, 0);
    for (let at = 0; at < samples.length; at++) samples[at] = pairs[2 * at + 1] === 0 ? NaN : pairs[2 * at];
  } else await readBands(bytes, image, samples, 1, mark ?? 0);
  if (mark !== undefined) voidWhere(samples, mark);
  return samples;
}

export async function readGeotiff(bytes: Uint8Array, context: Context): Promise<Decoded> {
  const { notes } = context;
  requireStart(bytes, 'a TIFF', 'II*\0', 'MM\0*', 'II+\0', 'MM\0+');
  const image = await openImage(bytes);
  const [columns, rows, bands] = [image.getWidth(), image.getHeight(), image.getSamplesPerPixel()];
  if (columns * rows === 0) throw damaged('its directory states no size');
  requireSides(columns, rows);
  const [type, place] = [sampleTypeOf(image), await placeOf(image)];
  const { scale, offset, unit } = await scalingOf(image, place);
  const markText = await image.fileDirectory.loadValue('GDAL_NODATA');
  const mark = markText ? parseFloat(markText) : undefined;

  const colors = await image.fileDirectory.loadValue('PhotometricInterpretation');
  const isColor = bands >= 3 && colors === RGB;
  if (colors === PALETTE) notes.push('Its palette is not used: the numbers of its colours are taken as its heights.');
  const isMeasured = place !== undefined || scale !== 1 || offset !== 0;
  let map: Decoded;
  if ((type === 'u1' || type === 'u2') && (isColor || !isMeasured)) {
    const hasAlpha = Boolean((await image.fileDirectory.loadValue('ExtraSamples'))?.[0]);
    const channels = (isColor ? 3 : 1) + Number(hasAlpha);
    const data = new (type === 'u1' ? Uint8Array : Uint16Array)(columns * rows * channels);
    await readBands(bytes, image, data, channels, mark ?? 0);
    const clear = mark === undefined ? undefined : [mark, mark, mark];
    map = decodeImage({ columns, rows, channels, data, clear }, context);
  } else {
    map = { columns, rows, samples: await readHeights(bytes, image, mark) };
    if (mark === undefined) voidUsualMarks(map.samples, notes);
    rescale(map.samples, scale, offset);
  }
  if (bands > 1 && !isColor) notes.push(`It has ${bands} bands, and the first is taken as its heights.`);
  if (place) return locate(map, place, notes, unit);
  if (!map.top) rescale(map.samples, unit ?? 1);
  return map;
}
