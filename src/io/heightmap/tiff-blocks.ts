// A TIFF's strips or tiles, one at a time. geotiff.js's own readRasters unpacks all of them at once and with no bound,
// and undoes a predictor in the wrong byte order for big-endian files.
import { getDecoder, type GeoTIFFImage } from 'geotiff';
import { InputError } from '../../errors.js';
import { unzlibWithin } from './inflate.js';
import { damaged, heightmapLimits, requireLength } from './limits.js';
import { unpackLzw } from './lzw.js';
import { bytesIn, isNumberType, numbersIn, swapBytes } from './numbers.js';

const [NONE, LZW, DEFLATE, PACKBITS, OLD_DEFLATE, LERC, ZSTD] = [1, 5, 8, 32773, 32946, 34887, 50000];
const [DIFFERENCES, FLOAT_DIFFERENCES] = [2, 3];

const CONVERT = 'Convert it: gdal_translate -ot Float32 -co COMPRESS=DEFLATE in.tif out.tif';

type DecoderParameters = Parameters<typeof getDecoder>[1];

/** Fills `dst` as far as the packed bytes go, and returns how far that is. */
type Unpack = (packed: Uint8Array, dst: Uint8Array) => number | Promise<number>;

function copyInto(dst: Uint8Array, bytes: Uint8Array): number {
  dst.set(bytes.subarray(0, dst.length));
  return bytes.length;
}

async function unpackerOf({ fileDirectory }: GeoTIFFImage, parameters: DecoderParameters): Promise<Unpack> {
  const compression = (await fileDirectory.loadValue('Compression')) ?? NONE;
  if (compression === NONE) return (packed, dst) => copyInto(dst, packed);
  if (compression === LZW) return unpackLzw;
  if (compression === DEFLATE || compression === OLD_DEFLATE)
    return (packed, dst) => unzlibWithin([packed], dst.length, dst);
  if (compression === ZSTD) {
    const zstd = new (await import('zstddec')).ZSTDDecoder();
    await zstd.init();
    return (packed, dst) => copyInto(dst, zstd.decode(packed, dst.length));
  }
  if (compression !== PACKBITS && compression !== LERC)
    throw new InputError(
      `its compression is number ${compression}, and only deflate, LZW, ZSTD, LERC and PackBits are read. ${CONVERT}`,
    );
  const LercParameters: unknown = await fileDirectory.loadValue('LercParameters');
  const decoder = await getDecoder(compression, { ...parameters, LercParameters } as DecoderParameters);
  return async (packed, dst) => copyInto(dst, new Uint8Array(await decoder.decodeBlock(new Uint8Array(packed).buffer)));
}

/** Adds to each little-endian integer the one a pixel before it in its row. */
function undoDifferences(bytes: Uint8Array, rowBytes: number, pixelBytes: number, size: number): void {
  for (let row = 0; row < bytes.length; row += rowBytes)
    for (let start = row + pixelBytes; start < row + rowBytes; start += size)
      for (let at = start, sum = 0; at < start + size; at++)
        bytes[at] = sum = (sum >> 8) + bytes[at] + bytes[at - pixelBytes];
}

/** NumPy's name for the type of an image's samples. */
export function sampleTypeOf(image: GeoTIFFImage): string {
  const type = `${' uif'[image.getSampleFormat()]}${image.getBitsPerSample() / 8}`;
  if (isNumberType(type)) return type;
  throw new InputError(`its samples have ${image.getBitsPerSample()} bits, in a form that is not read. ${CONVERT}`);
}

/** The packed bytes of every block, all checked to be in the file before any is unpacked. */
async function findBlocks(bytes: Uint8Array, image: GeoTIFFImage, count: number): Promise<Uint8Array[]> {
  const kind = image.isTiled ? 'Tile' : 'Strip';
  const blocks: Uint8Array[] = [];
  for (let index = 0; index < count; index++) {
    const offset = Number(await image.fileDirectory.loadValueIndexed(`${kind}Offsets`, index));
    const length = Number(await image.fileDirectory.loadValueIndexed(`${kind}ByteCounts`, index));
    if (Number.isNaN(offset + length)) throw damaged(`it lists ${index} blocks of samples, and needs ${count}`);
    requireLength(bytes, offset + length);
    blocks.push(bytes.subarray(offset, offset + length));
  }
  return blocks;
}

/** Writes the first `bands` bands to `dst`, pixel by pixel. A block that the file leaves out is given `missing`. */
export async function readBands(
  bytes: Uint8Array,
  image: GeoTIFFImage,
  dst: Float32Array | Uint8Array | Uint16Array,
  bands: number,
  missing: number,
): Promise<void> {
  const [columns, rows, width, height] = [
    image.getWidth(),
    image.getHeight(),
    image.getTileWidth(),
    image.getTileHeight(),
  ];
  const type = sampleTypeOf(image);
  const size = bytesIn(type);
  const [planes, stride] = image.planarConfiguration === 2 ? [bands, 1] : [1, image.getSamplesPerPixel()];
  const rowBytes = width * stride * size;
  if (!(rowBytes * height > 0 && rowBytes * height <= heightmapLimits.bytes))
    throw damaged(`it states blocks of ${width}×${height} samples`);
  const [across, down] = [Math.ceil(columns / width), Math.ceil(rows / height)];
  const blocks = await findBlocks(bytes, image, across * down * planes);

  const predictor = (await image.fileDirectory.loadValue('Predictor')) ?? 1;
  const bitsPerSample = new Array<number>(stride).fill(8 * size);
  const parameters = { tileWidth: width, tileHeight: height, planarConfiguration: 1, bitsPerSample, predictor };
  const [unpack, predict] = [await unpackerOf(image, parameters), await getDecoder(NONE, parameters)];
  const block = new Uint8Array(rowBytes * height);

  for (const [index, packed] of blocks.entries()) {
    const [left, top] = [(index % across) * width, (Math.floor(index / across) % down) * height];
    const [wide, tall] = [Math.min(width, columns - left), Math.min(height, rows - top)];
    let values: ArrayLike<number> | undefined;
    if (packed.length > 0) {
      if ((await unpack(packed, block)) < rowBytes * tall) throw damaged(`the samples from row ${top} do not unpack`);
      if (predictor === FLOAT_DIFFERENCES) await predict.decode(block.buffer);
      else if (!image.littleEndian) swapBytes(block, size);
      if (predictor === DIFFERENCES) undoDifferences(block, rowBytes, stride * size, size);
      values = numbersIn(block.buffer, type);
    }
    const plane = Math.floor(index / (across * down));
    for (let band = 0; band < bands / planes; band++)
      for (let row = 0; row < tall; row++) {
        const [from, to] = [row * width * stride + band, ((top + row) * columns + left) * bands + plane + band];
        for (let column = 0; column < wide; column++)
          dst[to + column * bands] = values ? values[from + column * stride] : missing;
      }
  }
}
